// The lanes of a warp take a lock one after another, since in a lock-step warp a lane that waited
// for it would keep the lane that holds it from running:
//
//   for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1)
//     if (turns_is_mine(turns))
//       lock, work and unlock;
#ifndef CGPU_INTERNAL_TURNS_H
#define CGPU_INTERNAL_TURNS_H

#include "gpu/atomic.h"

static inline bool turns_is_mine(uint64_t turns) {
  return (uint32_t)__builtin_ctzll(turns) == gpu_lane();
}

// A fence alone is not enough in a function that is not inlined: LLVM takes a call of it to leave
// alone every `static` that it does not name, and so loads one before the lock is held.
static inline void turns_fence(void) {
  __asm__ volatile("" ::: "memory");
  gpu_fence();
}

// A lock is a word of global memory, which starts as 0.
__attribute__((noinline, convergent, unused)) static void turns_lock(uint64_t *lock) {
  while (gpu_atomic_replace(lock, 0, 1) != 0)
    gpu_pause();
  turns_fence();
}

__attribute__((noinline, convergent, unused)) static void turns_unlock(uint64_t *lock) {
  turns_fence();
  gpu_atomic_and(lock, 0);
}

#endif
