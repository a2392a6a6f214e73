// The AMD form of internal/gpu.h, for wave32 and wave64 alike.
#ifndef CGPU_INTERNAL_GPU_AMD_H
#define CGPU_INTERNAL_GPU_AMD_H

typedef uint64_t gpu_lane_set;

// The start of HSA's kernel dispatch packet. The builtins for these sizes refer to
// __oclc_ABI_version, which only ROCm's device libraries define.
struct gpu_dispatch_packet {
  uint16_t header, setup;
  uint16_t block_size[3];
  uint16_t reserved;
  uint32_t grid_threads[3];
};

static inline const struct gpu_dispatch_packet *gpu_dispatch(void) {
  return (const struct gpu_dispatch_packet *)__builtin_amdgcn_dispatch_ptr();
}

static inline struct gpu_dimensions gpu_thread_in_block(void) {
  return (struct gpu_dimensions){__builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
                                 __builtin_amdgcn_workitem_id_z()};
}

static inline struct gpu_dimensions gpu_block_in_grid(void) {
  return (struct gpu_dimensions){__builtin_amdgcn_workgroup_id_x(),
                                 __builtin_amdgcn_workgroup_id_y(),
                                 __builtin_amdgcn_workgroup_id_z()};
}

static inline struct gpu_dimensions gpu_block_size(void) {
  const uint16_t *size = gpu_dispatch()->block_size;
  return (struct gpu_dimensions){size[0], size[1], size[2]};
}

static inline uint32_t gpu_blocks_along(int axis) {
  return (gpu_dispatch()->grid_threads[axis] - 1) / gpu_dispatch()->block_size[axis] + 1;
}

static inline struct gpu_dimensions gpu_grid_size(void) {
  return (struct gpu_dimensions){gpu_blocks_along(0), gpu_blocks_along(1), gpu_blocks_along(2)};
}

static inline uint64_t gpu_kernel_id(void) {
  return (uintptr_t)gpu_dispatch();
}

static inline uint32_t gpu_lane(void) {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

static inline uint64_t gpu_active_lanes(void) {
  return __builtin_amdgcn_read_exec();
}

static inline uint32_t gpu_broadcast(uint64_t lanes, uint32_t value) {
  (void)lanes;
  return (uint32_t)__builtin_amdgcn_readfirstlane((int)value);
}

// It serves wave32 too, where the upper half is 0.
static inline uint64_t gpu_ballot(uint64_t lanes, bool condition) {
  (void)lanes;
  return __builtin_amdgcn_ballot_w64(condition);
}

static inline void gpu_sync_lanes(uint64_t lanes) {
  (void)lanes;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// gfx7 cannot read a different lane in each lane.
enum { GPU_READS_ANY_LANE = false };

static inline uint32_t gpu_read_lane(uint64_t lanes, uint32_t lane, uint32_t value) {
  (void)lanes;
  return (uint32_t)__builtin_amdgcn_readlane((int)value, (int)lane);
}

static inline bool gpu_is_private(const void *pointer) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)pointer);
}

// Reading no further than 16 bytes lets the interpreter catch a program's own stray reads.
static inline bool gpu_can_read_page(const void *pointer) {
  (void)pointer;
  return false;
}

static inline void gpu_prefetch(const void *byte) {
  (void)byte;
}

static inline gpu_four_words gpu_load_once(const gpu_four_words *words) {
  return *words;
}

static inline void *gpu_hide_object(const void *pointer) {
  __asm__("" : "+v"(pointer));
  return (void *)pointer;
}

static inline uint32_t gpu_hide_number(uint32_t number) {
  __asm__ volatile("" : "+v"(number));
  return number;
}

static inline uint64_t gpu_load_acquire(const uint64_t *from) {
  return __atomic_load_n(from, __ATOMIC_ACQUIRE);
}

static inline void gpu_store_release(uint64_t *to, uint64_t value) {
  __atomic_store_n(to, value, __ATOMIC_RELEASE);
}

static inline uint64_t gpu_fetch_add(uint64_t *counter, uint64_t amount) {
  return __scoped_atomic_fetch_add(counter, amount, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline void gpu_raise_release(uint64_t *word, uint64_t value) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  __scoped_atomic_fetch_max(word, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline void gpu_pause(void) {
  __builtin_amdgcn_s_sleep(16);
}

#endif
