// The NVIDIA form of internal/gpu.h. Warp instructions are assembly because their builtins demand a
// PTX version, which a generic image does not have yet. They need PTX 6.2 in the end.
#ifndef CGPU_INTERNAL_GPU_NVIDIA_H
#define CGPU_INTERNAL_GPU_NVIDIA_H

typedef uint32_t gpu_lane_set;

static inline struct gpu_dimensions gpu_thread_in_block(void) {
  return (struct gpu_dimensions){__nvvm_read_ptx_sreg_tid_x(), __nvvm_read_ptx_sreg_tid_y(),
                                 __nvvm_read_ptx_sreg_tid_z()};
}

static inline struct gpu_dimensions gpu_block_in_grid(void) {
  return (struct gpu_dimensions){__nvvm_read_ptx_sreg_ctaid_x(), __nvvm_read_ptx_sreg_ctaid_y(),
                                 __nvvm_read_ptx_sreg_ctaid_z()};
}

static inline struct gpu_dimensions gpu_block_size(void) {
  return (struct gpu_dimensions){__nvvm_read_ptx_sreg_ntid_x(), __nvvm_read_ptx_sreg_ntid_y(),
                                 __nvvm_read_ptx_sreg_ntid_z()};
}

static inline struct gpu_dimensions gpu_grid_size(void) {
  return (struct gpu_dimensions){__nvvm_read_ptx_sreg_nctaid_x(), __nvvm_read_ptx_sreg_nctaid_y(),
                                 __nvvm_read_ptx_sreg_nctaid_z()};
}

static inline uint64_t gpu_kernel_id(void) {
  uint64_t id;
  __asm__("mov.u64 %0, %%gridid;" : "=l"(id));
  return id;
}

static inline uint32_t gpu_lane(void) {
  return __nvvm_read_ptx_sreg_laneid();
}

// ptxas takes the result of `activemask` to be the same in all lanes that run together later on.
// But the hardware can join a lane to another group, and it then passes a shuffle or a vote without
// its own, which waits for ever. Adding the lane's own bit changes no value, and stops that
// assumption.
static inline uint64_t gpu_active_lanes(void) {
  uint32_t lanes;
  __asm__ volatile("{ .reg .b32 own; mov.u32 own, %%lanemask_eq;"
                   " activemask.b32 %0; or.b32 %0, %0, own; }"
                   : "=r"(lanes));
  return lanes;
}

static inline uint32_t gpu_broadcast(uint64_t lanes, uint32_t value) {
  uint32_t result;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                   : "=r"(result)
                   : "r"(value), "r"(__builtin_ctz((uint32_t)lanes)), "r"((uint32_t)lanes)
                   : "memory");
  return result;
}

static inline uint64_t gpu_ballot(uint64_t lanes, bool condition) {
  uint32_t result;
  __asm__ volatile("{ .reg .pred holds; setp.ne.u32 holds, %1, 0;"
                   " vote.sync.ballot.b32 %0, holds, %2; }"
                   : "=r"(result)
                   : "r"((uint32_t)condition), "r"((uint32_t)lanes));
  return result;
}

static inline void gpu_sync_lanes(uint64_t lanes) {
  __asm__ volatile("bar.warp.sync %0;" : : "r"((uint32_t)lanes) : "memory");
}

enum { GPU_READS_ANY_LANE = true };

static inline uint32_t gpu_read_lane(uint64_t lanes, uint32_t lane, uint32_t value) {
  uint32_t result;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                   : "=r"(result)
                   : "r"(value), "r"(lane), "r"((uint32_t)lanes));
  return result;
}

static inline bool gpu_is_private(const void *pointer) {
  return __nvvm_isspacep_local(pointer);
}

static inline bool gpu_can_read_page(const void *pointer) {
  return __nvvm_isspacep_global(pointer);
}

static inline void gpu_prefetch(const void *byte) {
  __asm__ volatile("prefetch.L2 [%0];" : : "l"(byte));
}

static inline gpu_four_words gpu_load_once(const gpu_four_words *words) {
  uint32_t first, second, third, fourth;
  __asm__ volatile("ld.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
                   : "=r"(first), "=r"(second), "=r"(third), "=r"(fourth)
                   : "l"(words)
                   : "memory");
  return (gpu_four_words){first, second, third, fourth};
}

static inline void *gpu_hide_object(const void *pointer) {
  __asm__("" : "+l"(pointer));
  return (void *)pointer;
}

static inline uint32_t gpu_hide_number(uint32_t number) {
  __asm__ volatile("" : "+r"(number));
  return number;
}

// Acquire and release instructions begin with sm_70; a volatile access and a fence work on all.
static inline uint64_t gpu_load_acquire(const uint64_t *from) {
  uint64_t value = *(const volatile uint64_t *)from;
  __nvvm_membar_sys();
  return value;
}

static inline void gpu_store_release(uint64_t *to, uint64_t value) {
  __nvvm_membar_sys();
  *(volatile uint64_t *)to = value;
}

static inline uint64_t gpu_fetch_add(uint64_t *counter, uint64_t amount) {
  return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

static inline void gpu_raise_release(uint64_t *word, uint64_t value) {
  __nvvm_membar_sys();
  __atomic_fetch_max(word, value, __ATOMIC_RELAXED);
}

// `nanosleep` begins with sm_70. Watching the clock at least keeps the thread off the memory bus.
static inline void gpu_pause(void) {
  const uint32_t cycles = 2000;
  uint32_t start = __nvvm_read_ptx_sreg_clock();
  while ((uint32_t)__nvvm_read_ptx_sreg_clock() - start < cycles) {
  }
}

#endif
