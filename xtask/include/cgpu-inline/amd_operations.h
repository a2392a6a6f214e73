/* The operations for AMD, in builtins that every Clang with HIP has. */
#pragma GCC system_header
#include <cgpu-inline/clang_operations.h>

#define __CGPU_BUILTIN(result, function, parameters, call)                                         \
  __CGPU_CODE_IN_PLACE result function parameters {                                                \
    return (result)__builtin_##call;                                                               \
  }

__CGPU_BUILTIN(void, __llvm_trap, (), trap())
__CGPU_BUILTIN(__address, __llvm_amdgcn_dispatch_ptr, (), amdgcn_dispatch_ptr())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workitem_id_x, (), amdgcn_workitem_id_x())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workitem_id_y, (), amdgcn_workitem_id_y())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workitem_id_z, (), amdgcn_workitem_id_z())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workgroup_id_x, (), amdgcn_workgroup_id_x())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workgroup_id_y, (), amdgcn_workgroup_id_y())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_workgroup_id_z, (), amdgcn_workgroup_id_z())
__CGPU_BUILTIN(__u32, __llvm_amdgcn_mbcnt_lo, (__u32 __a, __u32 __b), amdgcn_mbcnt_lo(__a, __b))
__CGPU_BUILTIN(__u32, __llvm_amdgcn_mbcnt_hi, (__u32 __a, __u32 __b), amdgcn_mbcnt_hi(__a, __b))
__CGPU_BUILTIN(__u32, __llvm_amdgcn_readfirstlane, (__u32 __a), amdgcn_readfirstlane(__a))
__CGPU_BUILTIN(__u32, __llvm_amdgcn_readlane, (__u32 __a, __u32 __b), amdgcn_readlane(__a, __b))
__CGPU_BUILTIN(bool, __llvm_amdgcn_is_private, (__address __a), amdgcn_is_private(__a))
__CGPU_BUILTIN(void, __llvm_amdgcn_s_barrier, (), amdgcn_s_barrier())
__CGPU_BUILTIN(void, __llvm_fence_workgroup_release, (),
               amdgcn_fence(__ATOMIC_RELEASE, "workgroup"))
__CGPU_BUILTIN(void, __llvm_fence_workgroup_acquire, (),
               amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
__CGPU_BUILTIN(void, __llvm_amdgcn_wave_barrier, (), amdgcn_wave_barrier())
__CGPU_BUILTIN(void, __llvm_fence_wavefront_release, (),
               amdgcn_fence(__ATOMIC_RELEASE, "wavefront"))
__CGPU_BUILTIN(void, __llvm_fence_wavefront_acquire, (),
               amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"))

/* LLVM's numbers for the comparisons of integers. */
enum { __equal = 32, __unequal = 33 };

/* Before Clang 19 a ballot builtin demands one size of wavefront, and Clang 24 has no `uicmp`. */
#if __has_builtin(__builtin_amdgcn_uicmp)
__CGPU_CODE_IN_PLACE __u64 __llvm_amdgcn_ballot(bool __a) {
#if __has_builtin(__builtin_amdgcn_wavefrontsize)
  const __u32 __lanes = __builtin_amdgcn_wavefrontsize();
#else
  const __u32 __lanes = __AMDGCN_WAVEFRONT_SIZE;
#endif
  /* A true condition becomes all of `exec`, whose upper half is undefined with 32 lanes. */
  return __builtin_amdgcn_uicmp(__a, 0, __unequal) & ~__u64(0) >> (64 - __lanes);
}
#else
__CGPU_BUILTIN(__u64, __llvm_amdgcn_ballot, (bool __a), amdgcn_ballot_w64(__a))
#endif

__CGPU_CODE_IN_PLACE __u64 __llvm_amdgcn_icmp(__u64 __left, __u64 __right, __u32 __comparison) {
  const __s64 __a = __s64(__left), __b = __s64(__right);
  const bool __holds[] = {(__left == __right), (__left != __right), (__left > __right),
                          (__left >= __right), (__left < __right),  (__left <= __right),
                          (__a > __b),         (__a >= __b),        (__a < __b),
                          (__a <= __b)};
  return __llvm_amdgcn_ballot(__holds[__comparison - __equal]);
}

/* Widening with the sign keeps both orders. */
__CGPU_CODE_IN_PLACE __u64 __llvm_amdgcn_icmp(__u32 __left, __u32 __right, __u32 __comparison) {
  return __llvm_amdgcn_icmp(__u64(__s32(__left)), __u64(__s32(__right)), __comparison);
}

__CGPU_CODE_IN_PLACE __u64 __llvm_amdgcn_readlane(__u64 __value, __u32 __lane) {
  __u64 __high = __llvm_amdgcn_readlane(__u32(__value >> 32), __lane);
  return __high << 32 | __llvm_amdgcn_readlane(__u32(__value), __lane);
}

__CGPU_CODE_IN_PLACE __address __llvm_amdgcn_readlane(__address __pointer, __u32 __lane) {
  return __address(__llvm_amdgcn_readlane(__u64(__pointer), __lane));
}

__CGPU_CODE_IN_PLACE __u64 __llvm_atomicrmw_add_agent_monotonic(__address __word, __u64 __amount) {
  return __hip_atomic_fetch_add((__u64 *)__word, __amount, __ATOMIC_RELAXED,
                                __HIP_MEMORY_SCOPE_AGENT);
}

/* Clang 19's name for it. */
__CGPU_CODE_IN_PLACE __u64 __llvm_atomicrmw_add_agent_one_as_monotonic(__address __word,
                                                                       __u64 __amount) {
  return __llvm_atomicrmw_add_agent_monotonic(__word, __amount);
}

__CGPU_CODE_IN_PLACE void __llvm_store_monotonic(__u64 __value, __address __word) {
  __atomic_store_n((__u64 *)__word, __value, __ATOMIC_RELAXED);
}

__CGPU_CODE_IN_PLACE __f64 __llvm_amdgcn_rcp(__f64 __value) {
  return __result(__builtin_amdgcn_rcp(__operand(__value)));
}

__CGPU_CODE_IN_PLACE __f64 __llvm_amdgcn_rsq(__f64 __value) {
  return __result(__builtin_amdgcn_rsq(__operand(__value)));
}
