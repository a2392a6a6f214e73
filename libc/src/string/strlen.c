#include <string.h>

#include "scan_find.h"

TEAM_FUNCTION size_t __cgpu_strlen_long(const char *text) {
  struct search search = find_after_start(find_begin(text, '\0', false, SCAN_UNLIMITED));
  return find_index(&search);
}

size_t strlen(const char *text) {
  struct search search = find_begin(text, '\0', false, SCAN_UNLIMITED);
  return find_at_start(&search) ? find_index(&search) : __cgpu_strlen_long(text);
}
