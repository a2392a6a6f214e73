#include <string.h>

#include "scan_compare.h"

TEAM_FUNCTION int __cgpu_strncmp_long(const void *left, const void *right, size_t count) {
  return compare_after_start(left, right, true, count);
}

int strncmp(const char *left, const char *right, size_t count) {
  int difference = compare_at_start(left, right, true, count);
  return difference != COMPARE_GOES_ON ? difference : __cgpu_strncmp_long(left, right, count);
}
