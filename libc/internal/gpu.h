// Everything that differs between NVIDIA, AMD and the host. Each form defines the functions below,
// and none depends on the processor or on the width of a warp. It also defines `gpu_lane_set`, the
// narrowest type that has a bit for each lane.
#ifndef CGPU_INTERNAL_GPU_H
#define CGPU_INTERNAL_GPU_H

#include <stdbool.h>
#include <stdint.h>

// State that crt1 and the library both define, so that either links without the other.
#define GPU_SHARED_STATE __attribute__((weak, visibility("hidden")))

enum { GPU_PAGE_BYTES = 4096 };

typedef uint32_t gpu_four_words __attribute__((vector_size(16), may_alias));

struct gpu_dimensions {
  uint32_t x, y, z;
};

static inline struct gpu_dimensions gpu_thread_in_block(void);
static inline struct gpu_dimensions gpu_block_in_grid(void);
static inline struct gpu_dimensions gpu_block_size(void); // In threads.
static inline struct gpu_dimensions gpu_grid_size(void);  // In blocks.
// Differs between kernels that run at once.
static inline uint64_t gpu_kernel_id(void);

static inline uint32_t gpu_lane(void);
// One bit for each lane of the warp that makes this call together with the caller.
static inline uint64_t gpu_active_lanes(void);
// The `value` of the lowest of `lanes`, which must be the active lanes.
static inline uint32_t gpu_broadcast(uint64_t lanes, uint32_t value);
// Those of `lanes` for which `condition` holds. All of `lanes` must make the call, as below.
static inline uint64_t gpu_ballot(uint64_t lanes, bool condition);
// Puts every memory access that `lanes` made before the call ahead of all that they make after it.
static inline void gpu_sync_lanes(uint64_t lanes);
// The `value` of `lane`, or anything if that lane is not among `lanes`. All of `lanes` must name
// the same lane, unless GPU_READS_ANY_LANE.
static inline uint32_t gpu_read_lane(uint64_t lanes, uint32_t lane, uint32_t value);

// Whether it points into the caller's stack, where the same address is other memory in each lane.
static inline bool gpu_is_private(const void *pointer);
// Whether all of the aligned GPU_PAGE_BYTES around a valid byte may be read. That is never so in a
// block's shared memory or a GPU's stack.
static inline bool gpu_can_read_page(const void *pointer);
// Asks for the byte's line to be brought into the cache. It is not an access, and does not wait.
static inline void gpu_prefetch(const void *byte);
// A load whose line may be the first to leave the cache.
static inline gpu_four_words gpu_load_once(const gpu_four_words *words);
// The same address, of which the optimiser no longer knows the object or its size. Otherwise it may
// assume that a load wider than the object cannot be reading it, and drop the stores that fill it.
static inline void *gpu_hide_object(const void *pointer);
// The same number. What is computed from it is not moved out of a loop, to wait in a register.
static inline uint32_t gpu_hide_number(uint32_t number);

// These order memory for the whole system, the host included, and are safe in pinned memory.
static inline uint64_t gpu_load_acquire(const uint64_t *from);
static inline void gpu_store_release(uint64_t *to, uint64_t value);
// Relaxed, and for device memory only: PCIe need not carry atomics.
static inline uint64_t gpu_fetch_add(uint64_t *counter, uint64_t amount);
// Stores `value` if it is greater. It orders as gpu_store_release does, but is for device memory.
static inline void gpu_raise_release(uint64_t *word, uint64_t value);

// Gives way to other threads for a moment, in a loop that waits.
static inline void gpu_pause(void);

#if defined(__NVPTX__)
#include "gpu/nvidia.h"
#elif defined(__AMDGCN__)
#include "gpu/amd.h"
#else
#include "gpu/host.h"
#endif

static inline uint64_t gpu_volume(struct gpu_dimensions size) {
  return (uint64_t)size.x * size.y * size.z;
}

static inline uint64_t gpu_flatten(struct gpu_dimensions place, struct gpu_dimensions size) {
  return ((uint64_t)place.z * size.y + place.y) * size.x + place.x;
}

// These two are narrower than those above, which take several instructions for each product.
static inline uint32_t gpu_index_in_block(void) {
  struct gpu_dimensions place = gpu_thread_in_block();
  struct gpu_dimensions size = gpu_block_size();
  return (place.z * size.y + place.y) * size.x + place.x;
}

static inline uint32_t gpu_threads_in_block(void) {
  struct gpu_dimensions size = gpu_block_size();
  return size.x * size.y * size.z;
}

static inline uint64_t gpu_broadcast_wide(uint64_t lanes, uint64_t value) {
  uint64_t high = gpu_broadcast(lanes, (uint32_t)(value >> 32));
  return high << 32 | gpu_broadcast(lanes, (uint32_t)value);
}

// How many of `lanes` are below the caller.
static inline uint32_t gpu_rank(uint64_t lanes) {
  return (uint32_t)__builtin_popcountll(lanes & (((uint64_t)1 << gpu_lane()) - 1));
}

#endif
