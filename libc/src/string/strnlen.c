#include <string.h>

#include "scan_find.h"

TEAM_FUNCTION size_t __cgpu_strnlen_long(const char *text, size_t limit) {
  struct search search = find_after_start(find_begin(text, '\0', false, limit));
  return find_is_within(&search) ? find_index(&search) : limit;
}

size_t strnlen(const char *text, size_t limit) {
  struct search search = find_begin(text, '\0', false, limit);
  if (!find_at_start(&search))
    return __cgpu_strnlen_long(text, limit);
  return find_is_within(&search) ? find_index(&search) : limit;
}
