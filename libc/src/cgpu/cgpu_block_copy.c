#include <cgpu.h>

#include "together.h"

void cgpu_block_copy(void *to, const void *from, size_t count) {
  together_copy(team_of_block(), to, from, count);
}
