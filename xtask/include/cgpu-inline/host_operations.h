/* The operations for the host, which runs either vendor's translation of the portable functions. */
#pragma GCC system_header

#include "clang_operations.h"

__CGPU_CODE_IN_PLACE __f64 __llvm_amdgcn_rcp(__f64 __value) {
  return __from_integer<__f64>(1) / __value;
}

__CGPU_CODE_IN_PLACE __f64 __llvm_amdgcn_rsq(__f64 __value) {
  return __llvm_amdgcn_rcp(__llvm_sqrt(__value));
}

__CGPU_CODE_IN_PLACE __f64 __llvm_nvvm_rcp_approx_ftz_d(__f64 __value) {
  return __llvm_amdgcn_rcp(__value);
}

__CGPU_CODE_IN_PLACE __f64 __llvm_nvvm_rsqrt_approx_ftz_d(__f64 __value) {
  return __llvm_amdgcn_rsq(__value);
}

__CGPU_CODE_IN_PLACE __f32 __llvm_nvvm_sqrt_rn_ftz_f(__f32 __value) {
  return __llvm_sqrt(__value);
}
