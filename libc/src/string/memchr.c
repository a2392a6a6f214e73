#include <string.h>

#include "scan_find.h"

TEAM_FUNCTION void *__cgpu_memchr_long(const void *bytes, int wanted, size_t count) {
  struct search search = find_after_start(find_begin(bytes, (unsigned char)wanted, false, count));
  return find_result(&search);
}

void *memchr(const void *bytes, int wanted, size_t count) {
  struct search search = find_begin(bytes, (unsigned char)wanted, false, count);
  return find_at_start(&search) ? find_result(&search) : __cgpu_memchr_long(bytes, wanted, count);
}
