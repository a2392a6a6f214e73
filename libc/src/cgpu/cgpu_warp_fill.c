#include <cgpu.h>

#include "together.h"

void cgpu_warp_fill(void *to, int value, size_t count) {
  together_fill(team_of_warp(), to, value, count);
}
