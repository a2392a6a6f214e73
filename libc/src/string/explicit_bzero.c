#include <string.h>

void explicit_bzero(void *to, size_t count) {
  memset_explicit(to, 0, count);
}
