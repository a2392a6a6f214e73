#include <string.h>

#include "string_copy.h"

char *stpcpy(char *restrict to, const char *restrict from) {
  return (char *)string_copy((unsigned char *)to, (const unsigned char *)from);
}
