// floating.h for GPUs.
#ifndef CGPU_INTERNAL_GPU_FLOATING_DEVICE_H
#define CGPU_INTERNAL_GPU_FLOATING_DEVICE_H

#define GPU_HAS_FLOAT_FMA 1

MATH_INLINE double gpu_fused(double left, double right, double addend) {
  return __builtin_fma(left, right, addend);
}

MATH_INLINE double gpu_multiply_add(double left, double right, double addend) {
  return __builtin_fma(left, right, addend);
}

MATH_INLINE double gpu_product(double left, double right) {
  return __builtin_fma(left, right, 0);
}

MATH_INLINE double gpu_nearest_integer(double value) {
  return __builtin_rint(value);
}

MATH_INLINE double gpu_square_root(double value) {
  return __builtin_elementwise_sqrt(value);
}

#ifdef __NVPTX__
MATH_INLINE float gpu_float_square_root(float value) {
  return __nvvm_sqrt_rn_ftz_f(value);
}

MATH_INLINE double gpu_reciprocal_seed(double value) {
  return __nvvm_rcp_approx_ftz_d(value);
}

// Clang 19 has the intrinsic, but no builtin for it.
double gpu_reciprocal_root_intrinsic(double value) __asm__("llvm.nvvm.rsqrt.approx.ftz.d");

MATH_INLINE double gpu_reciprocal_root_seed(double value) {
  return gpu_reciprocal_root_intrinsic(value);
}
#else
MATH_INLINE float gpu_float_square_root(float value) {
  return __builtin_elementwise_sqrt(value);
}

MATH_INLINE double gpu_reciprocal_seed(double value) {
  return __builtin_amdgcn_rcp(value);
}

MATH_INLINE double gpu_reciprocal_root_seed(double value) {
  return __builtin_amdgcn_rsq(value);
}
#endif

#endif
