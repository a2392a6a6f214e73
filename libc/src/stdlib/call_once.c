#include "internal/gpu/unordered.h"
#include "internal/turns.h"
#include <stdlib.h>

enum { ONCE_NOT_BEGUN, ONCE_RUNNING, ONCE_DONE };

__attribute__((noinline, convergent)) static void once_run_or_wait(uint64_t *stage,
                                                                   void (*function)(void)) {
  if (gpu_unordered_replace(stage, ONCE_NOT_BEGUN, ONCE_RUNNING)) {
    function();
    gpu_store_release(stage, ONCE_DONE);
  }
  while (gpu_load_acquire(stage) != ONCE_DONE)
    gpu_pause();
}

void call_once(once_flag *flag, void (*function)(void)) {
  uint64_t *stage = &flag->__stage;
  // No other thread sees a stack, and a GPU has no atomic operations there.
  if (gpu_is_private(stage)) {
    if (*stage == ONCE_NOT_BEGUN)
      function();
    *stage = ONCE_DONE;
    return;
  }
  if (gpu_load_acquire(stage) == ONCE_DONE)
    return;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1)
    if (turns_is_mine(turns))
      once_run_or_wait(stage, function);
}
