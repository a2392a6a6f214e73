#include <errno.h>
#include <string.h>

// POSIX's form, even under _GNU_SOURCE.
int strerror_r(int number, char *text, size_t size) {
  const char *own = strerror(number);
  size_t length = strlcpy(text, own, size);
  return own == strerror(-1) ? EINVAL : length >= size ? ERANGE : 0;
}
