#include <string.h>

#include "scan_compare.h"

TEAM_FUNCTION int __cgpu_strcmp_long(const void *left, const void *right) {
  return compare_after_start(left, right, true, SCAN_UNLIMITED);
}

int strcmp(const char *left, const char *right) {
  int difference = compare_at_start(left, right, true, SCAN_UNLIMITED);
  return difference != COMPARE_GOES_ON ? difference : __cgpu_strcmp_long(left, right);
}
