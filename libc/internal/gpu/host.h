// The host form of internal/gpu.h: a warp has one lane, and a launch has one dimension.
#ifndef CGPU_INTERNAL_GPU_HOST_H
#define CGPU_INTERNAL_GPU_HOST_H

#include "../launch.h"

typedef uint32_t gpu_lane_set;

// Set by crt1. All zeros, in a program without crt1, stands for the only thread of the only block.
// OpenMP's host pass over a device unit sees this too, and refuses thread-local storage there.
#ifdef _OPENMP
extern struct cgpu_host_thread __cgpu_host_thread;
#else
GPU_SHARED_STATE _Thread_local struct cgpu_host_thread __cgpu_host_thread;
#endif

static inline struct gpu_dimensions gpu_thread_in_block(void) {
  return (struct gpu_dimensions){__cgpu_host_thread.thread, 0, 0};
}

static inline struct gpu_dimensions gpu_block_in_grid(void) {
  return (struct gpu_dimensions){__cgpu_host_thread.block, 0, 0};
}

static inline struct gpu_dimensions gpu_block_size(void) {
  return (struct gpu_dimensions){__cgpu_host_thread.last_thread + 1, 1, 1};
}

static inline struct gpu_dimensions gpu_grid_size(void) {
  return (struct gpu_dimensions){__cgpu_host_thread.last_block + 1, 1, 1};
}

static inline uint64_t gpu_kernel_id(void) {
  return 0;
}

static inline uint32_t gpu_lane(void) {
  return 0;
}

static inline uint64_t gpu_active_lanes(void) {
  return 1;
}

static inline uint32_t gpu_broadcast(uint64_t lanes, uint32_t value) {
  (void)lanes;
  return value;
}

static inline uint64_t gpu_ballot(uint64_t lanes, bool condition) {
  (void)lanes;
  return condition;
}

static inline void gpu_sync_lanes(uint64_t lanes) {
  (void)lanes;
}

enum { GPU_READS_ANY_LANE = false };

static inline uint32_t gpu_read_lane(uint64_t lanes, uint32_t lane, uint32_t value) {
  (void)lanes;
  (void)lane;
  return value;
}

static inline bool gpu_is_private(const void *pointer) {
  (void)pointer;
  return false;
}

static inline bool gpu_can_read_page(const void *pointer) {
  (void)pointer;
  return true;
}

static inline void gpu_prefetch(const void *byte) {
  (void)byte;
}

static inline gpu_four_words gpu_load_once(const gpu_four_words *words) {
  return *words;
}

static inline void *gpu_hide_object(const void *pointer) {
  __asm__("" : "+r"(pointer));
  return (void *)pointer;
}

static inline uint32_t gpu_hide_number(uint32_t number) {
  __asm__ volatile("" : "+r"(number));
  return number;
}

static inline uint64_t gpu_load_acquire(const uint64_t *from) {
  return __atomic_load_n(from, __ATOMIC_ACQUIRE);
}

static inline void gpu_store_release(uint64_t *to, uint64_t value) {
  __atomic_store_n(to, value, __ATOMIC_RELEASE);
}

static inline uint64_t gpu_fetch_add(uint64_t *counter, uint64_t amount) {
  return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

// ThreadSanitizer does not follow __atomic_fetch_max.
static inline void gpu_raise_release(uint64_t *word, uint64_t value) {
  uint64_t seen = 0;
  while (seen < value && !__atomic_compare_exchange_n(word, &seen, value, false, __ATOMIC_RELEASE,
                                                      __ATOMIC_RELAXED)) {
  }
}

static inline void gpu_pause(void) {
  if (__cgpu_host_thread.pause)
    __cgpu_host_thread.pause();
}

#endif
