// Arrays in no order, and doubly linked lists.
#include <search.h>
#include <string.h>

// How an element of a list begins.
struct __attribute__((may_alias)) linear_links {
  struct linear_links *next, *previous;
};

void insque(void *element, void *previous) {
  struct linear_links *own = element, *before = previous;
  *own = (struct linear_links){before ? before->next : NULL, before};
  if (own->next)
    own->next->previous = own;
  if (before)
    before->next = own;
}

void *lfind(const void *key, const void *array, size_t *count, size_t size,
            int (*compare)(const void *, const void *)) {
  for (size_t place = 0; place < *count; place++)
    if (compare(key, (const char *)array + place * size) == 0)
      return (char *)array + place * size;
  return NULL;
}

void *lsearch(const void *key, void *array, size_t *count, size_t size,
              int (*compare)(const void *, const void *)) {
  void *found = lfind(key, array, count, size, compare);
  // NOLINTNEXTLINE(clang-analyzer-unix.cstring.NullArg): `found` is null, and the array is not.
  return found ? found : memmove((char *)array + (*count)++ * size, key, size);
}

void remque(void *element) {
  const struct linear_links *own = element;
  if (own->next)
    own->next->previous = own->previous;
  if (own->previous)
    own->previous->next = own->next;
}
