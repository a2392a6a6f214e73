// What all the threads of a block, or of a warp, do together.
#ifndef CGPU_INTERNAL_GPU_BLOCK_H
#define CGPU_INTERNAL_GPU_BLOCK_H

#include "../gpu.h"

// The lanes of the caller's warp, all of which make the call. A block's last warp may have fewer.
static inline uint64_t gpu_launched_lanes(void);
// Waits for every thread of the block, and orders their memory accesses as gpu_sync_lanes does.
static inline void gpu_sync_block(void);
// The same, and returns whether `condition` holds in any of them.
static inline bool gpu_block_any(bool condition);

#if defined(__NVPTX__)

// The lanes may arrive apart, so the active ones would not do.
static inline uint64_t gpu_launched_lanes(void) {
  uint32_t threads = gpu_threads_in_block() - (gpu_index_in_block() & -32U);
  return threads >= 32 ? UINT32_MAX : (1U << threads) - 1;
}

static inline void gpu_sync_block(void) {
  __asm__ volatile("barrier.sync 0;" : : : "memory");
}

static inline bool gpu_block_any(bool condition) {
  uint32_t result;
  __asm__ volatile("{ .reg .pred holds; setp.ne.u32 holds, %1, 0;"
                   " barrier.red.or.pred holds, 0, holds; selp.u32 %0, 1, 0, holds; }"
                   : "=r"(result)
                   : "r"((uint32_t)condition)
                   : "memory");
  return result;
}

#elif defined(__AMDGCN__)

static inline uint64_t gpu_launched_lanes(void) {
  return gpu_active_lanes();
}

static inline void gpu_sync_block(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

GPU_SHARED_STATE uint32_t __attribute__((address_space(3))) __cgpu_block_holds
    __attribute__((loader_uninitialized));

static inline bool gpu_block_any(bool condition) {
  // The first barrier waits for those that still read the answer of an earlier call.
  gpu_sync_block();
  __cgpu_block_holds = false;
  gpu_sync_block();
  if (condition)
    __cgpu_block_holds = true;
  gpu_sync_block();
  return __cgpu_block_holds;
}

#else

static inline uint64_t gpu_launched_lanes(void) {
  return 1;
}

// One word, which a block holds from its first thread's arrival until its last has left.
struct gpu_meeting {
  _Alignas(uint64_t) uint32_t block;
  uint32_t arrived : 15, left : 15, holds : 1, unused : 1;
};

// Blocks that share a word take turns with it.
enum { GPU_MEETINGS = 256 };
GPU_SHARED_STATE struct gpu_meeting __cgpu_meetings[GPU_MEETINGS];

static inline bool gpu_meeting_replace(struct gpu_meeting *word, struct gpu_meeting *seen,
                                       struct gpu_meeting next) {
  return __atomic_compare_exchange(word, seen, &next, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

static inline void gpu_meeting_wait(struct gpu_meeting *word, struct gpu_meeting *seen) {
  gpu_pause();
  __atomic_load(word, seen, __ATOMIC_ACQUIRE);
}

static inline bool gpu_block_any(bool condition) {
  uint32_t block = gpu_block_in_grid().x, threads = gpu_threads_in_block();
  if (threads == 1)
    return condition;
  struct gpu_meeting *word = &__cgpu_meetings[block % GPU_MEETINGS], seen = {0}, next;
  do {
    while (seen.arrived != 0 && (seen.block != block || seen.arrived == threads))
      gpu_meeting_wait(word, &seen);
    next = (struct gpu_meeting){block, seen.arrived + 1, 0, seen.holds | condition, 0};
  } while (!gpu_meeting_replace(word, &seen, next));

  for (seen = next; seen.arrived != threads;)
    gpu_meeting_wait(word, &seen);
  do {
    next = seen;
    next.left++;
  } while (!gpu_meeting_replace(word, &seen, next.left < threads ? next : (struct gpu_meeting){0}));
  return seen.holds;
}

static inline void gpu_sync_block(void) {
  gpu_block_any(false);
}

#endif

#endif
