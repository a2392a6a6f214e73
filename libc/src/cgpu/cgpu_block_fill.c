#include <cgpu.h>

#include "together.h"

void cgpu_block_fill(void *to, int value, size_t count) {
  together_fill(team_of_block(), to, value, count);
}
