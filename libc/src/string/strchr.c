#include <string.h>

#include "scan_find.h"

TEAM_FUNCTION char *__cgpu_strchr_long(const char *text, int wanted) {
  struct search search =
      find_after_start(find_begin(text, (unsigned char)wanted, true, SCAN_UNLIMITED));
  return find_result(&search);
}

char *strchr(const char *text, int wanted) {
  struct search search = find_begin(text, (unsigned char)wanted, true, SCAN_UNLIMITED);
  return find_at_start(&search) ? find_result(&search) : __cgpu_strchr_long(text, wanted);
}
