#include <cgpu.h>

#include "together.h"

int cgpu_warp_compare(const void *left, const void *right, size_t count) {
  return together_compare(team_of_warp(), left, right, count);
}
