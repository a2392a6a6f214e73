/* The operations for NVIDIA. They are PTX, which nvcc, NVRTC and Clang all read. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if __CGPU_CLANG_CUDA
#include "clang_operations.h"

__CGPU_CODE_IN_PLACE bool __llvm_nvvm_isspacep_local(__address __pointer) {
  return __nvvm_isspacep_local(__pointer);
}

__CGPU_CODE_IN_PLACE bool __llvm_nvvm_isspacep_global(__address __pointer) {
  return __nvvm_isspacep_global(__pointer);
}
#else
/* libdevice's functions, which the compiler folds. CUDA's own names for them are declared later. */
extern "C" {
__CGPU_DEVICE int __nv_clz(int), __nv_clzll(long long), __nv_popc(int), __nv_popcll(long long);
__CGPU_DEVICE __u32 __nv_brev(__u32);
__CGPU_DEVICE __u64 __nv_brevll(__u64), __nv_umul64hi(__u64, __u64);
}

__CGPU_CODE_IN_PLACE __u32 __leading_zeros(__u32 __value) {
  return __nv_clz(__value);
}

__CGPU_CODE_IN_PLACE __u32 __leading_zeros(__u64 __value) {
  return __nv_clzll(__value);
}

__CGPU_CODE_IN_PLACE __u32 __trailing_zeros(__u32 __value) {
  return __nv_clz(__nv_brev(__value));
}

__CGPU_CODE_IN_PLACE __u32 __trailing_zeros(__u64 __value) {
  return __nv_clzll(__nv_brevll(__value));
}

__CGPU_CODE_IN_PLACE __u32 __ones(__u32 __value) {
  return __nv_popc(__value);
}

__CGPU_CODE_IN_PLACE __u32 __ones(__u64 __value) {
  return __nv_popcll(__value);
}

__CGPU_CODE_IN_PLACE __u64 __multiply_high(__u64 __left, __u64 __right) {
  return __nv_umul64hi(__left, __right);
}

__CGPU_CODE_IN_PLACE bool __llvm_nvvm_isspacep_local(__address __pointer) {
  return __cgpu::__is_local(__pointer);
}

__CGPU_CODE_IN_PLACE bool __llvm_nvvm_isspacep_global(__address __pointer) {
  return ::__nv_isGlobal_impl(__pointer);
}
#endif

#define __CGPU_REGISTER(function, name)                                                            \
  __CGPU_CODE_IN_PLACE __u32 function() {                                                          \
    __u32 __value;                                                                                 \
    asm("mov.u32 %0, %%" name ";" : "=r"(__value));                                                \
    return __value;                                                                                \
  }

__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_laneid, "laneid")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_tid_x, "tid.x")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_tid_y, "tid.y")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_tid_z, "tid.z")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ntid_x, "ntid.x")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ntid_y, "ntid.y")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ntid_z, "ntid.z")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ctaid_x, "ctaid.x")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ctaid_y, "ctaid.y")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_ctaid_z, "ctaid.z")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_nctaid_x, "nctaid.x")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_nctaid_y, "nctaid.y")
__CGPU_REGISTER(__llvm_nvvm_read_ptx_sreg_nctaid_z, "nctaid.z")

__CGPU_CODE_IN_PLACE void __llvm_trap() {
  asm volatile("trap;");
}

__CGPU_CODE_IN_PLACE __u64 __llvm_atomicrmw_add_monotonic(__address __word, __u64 __amount) {
  __u64 __before;
  asm volatile("atom.add.u64 %0, [%1], %2;"
               : "=l"(__before)
               : "l"(__word), "l"(__amount)
               : "memory");
  return __before;
}

__CGPU_CODE_IN_PLACE void __llvm_store_monotonic(__u64 __value, __address __word) {
  *(volatile __u64_in_memory *)__word = __value;
}

__CGPU_PTX_UNARY(__f64, __llvm_nvvm_rcp_approx_ftz_d, __f64, "rcp.approx.ftz.f64", "l", "l")
__CGPU_PTX_UNARY(__f64, __llvm_nvvm_rsqrt_approx_ftz_d, __f64, "rsqrt.approx.ftz.f64", "l", "l")
__CGPU_PTX_UNARY(__f32, __llvm_nvvm_sqrt_rn_ftz_f, __f32, "sqrt.rn.ftz.f32", "r", "r")
