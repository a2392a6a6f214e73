#include <errno.h>
#include <stdio.h>
#include <string.h>

void perror(const char *label) {
  const char *text = strerror(errno);
  (void)fprintf(stderr, "%s%s%s\n", label ? label : "", label && *label ? ": " : "", text);
}
