// Wide characters by count.
#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

wchar_t *wmemchr(const wchar_t *array, wchar_t wanted, size_t count) {
  for (; count > 0; count--, array++)
    if (*array == wanted)
      return (wchar_t *)array;
  return NULL;
}

int wmemcmp(const wchar_t *left, const wchar_t *right, size_t count) {
  for (; count > 0; count--, left++, right++)
    if (*left != *right)
      return *left < *right ? -1 : 1;
  return 0;
}

wchar_t *wmemcpy(wchar_t *restrict to, const wchar_t *restrict from, size_t count) {
  return wmemmove(to, from, count);
}

wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
  bool from_the_end = (uintptr_t)to > (uintptr_t)from;
  for (size_t done = 0; done < count; done++) {
    size_t place = from_the_end ? count - 1 - done : done;
    to[place] = from[place];
  }
  return to;
}

wchar_t *wmemset(wchar_t *to, wchar_t value, size_t count) {
  for (size_t place = 0; place < count; place++)
    to[place] = value;
  return to;
}
