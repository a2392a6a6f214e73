#include <string.h>

#include "scan_compare.h"

TEAM_FUNCTION int __cgpu_memcmp_long(const void *left, const void *right, size_t count) {
  return compare_after_start(left, right, false, count);
}

int memcmp(const void *left, const void *right, size_t count) {
  int difference = compare_at_start(left, right, false, count);
  return difference != COMPARE_GOES_ON ? difference : __cgpu_memcmp_long(left, right, count);
}
