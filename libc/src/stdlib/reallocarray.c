#include <errno.h>
#include <stdlib.h>

void *reallocarray(void *block, size_t count, size_t size) {
  size_t total;
  if (!__builtin_mul_overflow(count, size, &total))
    return realloc(block, total);
  errno = ENOMEM;
  return NULL;
}
