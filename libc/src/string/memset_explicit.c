#include <string.h>

// No link can drop a volatile store.
void *memset_explicit(void *to, int value, size_t count) {
  for (size_t place = 0; place < count; place++)
    ((volatile unsigned char *)to)[place] = (unsigned char)value;
  return to;
}

void explicit_bzero(void *to, size_t count) {
  memset_explicit(to, 0, count);
}
