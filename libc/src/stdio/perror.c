#include "internal/null_default.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

WITH_NULL_DEFAULT void perror(const char *label) {
  const char *text = strerror(errno);
  (void)fprintf(stderr, "%s%s%s\n", label ? label : "", label && *label ? ": " : "", text);
}
