#include <cgpu.h>

#include "together.h"

int cgpu_block_compare(const void *left, const void *right, size_t count) {
  return together_compare(team_of_block(), left, right, count);
}
