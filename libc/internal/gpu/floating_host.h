// floating.h for the host.
#ifndef CGPU_INTERNAL_GPU_FLOATING_HOST_H
#define CGPU_INTERNAL_GPU_FLOATING_HOST_H

#include "internal/math/software_fma.h"

#define GPU_HAS_FLOAT_FMA 0

#if defined(__x86_64__) && !defined(__FMA__)
enum host_fma { HOST_FMA_UNKNOWN, HOST_FMA_MISSING, HOST_FMA_PRESENT };
__attribute__((weak, visibility("hidden"))) int __cgpu_host_fma;

// It takes the instruction, and a system that saves the registers of AVX.
MATH_APART enum host_fma host_find_fma(void) {
  enum { FMA_XSAVE_AND_AVX = 1 << 12 | 1 << 27 | 1 << 28, VECTOR_REGISTERS = 6 };
  uint32_t leaf = 1, features = 0, saved = 0;
  __asm__("cpuid" : "+a"(leaf), "+c"(features) : : "rbx", "rdx");
  if ((features & FMA_XSAVE_AND_AVX) == FMA_XSAVE_AND_AVX)
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "rdx");
  return (saved & VECTOR_REGISTERS) == VECTOR_REGISTERS ? HOST_FMA_PRESENT : HOST_FMA_MISSING;
}

MATH_APART double host_fused_slowly(double left, double right, double addend) {
  if (__atomic_load_n(&__cgpu_host_fma, __ATOMIC_RELAXED) == HOST_FMA_UNKNOWN)
    __atomic_store_n(&__cgpu_host_fma, host_find_fma(), __ATOMIC_RELAXED);
  return software_fma(left, right, addend, AS_DOUBLE);
}

MATH_APART double host_fused(double left, double right, double addend) {
  if (__atomic_load_n(&__cgpu_host_fma, __ATOMIC_RELAXED) != HOST_FMA_PRESENT)
    return host_fused_slowly(left, right, addend);
  __asm__ volatile("vfmadd231sd %2, %1, %0" : "+x"(addend) : "x"(left), "x"(right));
  return addend;
}

MATH_INLINE double gpu_fused(double left, double right, double addend) {
  return host_fused(left, right, addend);
}

MATH_INLINE double gpu_product(double left, double right) {
  return left * right;
}
#else
MATH_INLINE double gpu_fused(double left, double right, double addend) {
  return __builtin_elementwise_fma(left, right, addend);
}

MATH_INLINE double gpu_product(double left, double right) {
  return gpu_fused(left, right, 0);
}
#endif

MATH_INLINE double gpu_multiply_add(double left, double right, double addend) {
  return left * right + addend;
}

MATH_INLINE double gpu_nearest_integer(double value) {
  double rounded = __builtin_fabs(value) + 0x1p52 - 0x1p52;
  return real_size_is_below(value, 0x1p52) ? __builtin_copysign(rounded, value) : value;
}

MATH_INLINE double gpu_square_root(double value) {
  return __builtin_elementwise_sqrt(value);
}

MATH_INLINE float gpu_float_square_root(float value) {
  return __builtin_elementwise_sqrt(value);
}

// The seeds are as coarse as a GPU's, so that errors which are measured here hold there.
MATH_INLINE double gpu_reciprocal_seed(double value) {
  return real_with_top(0, real_top(1 / value) | 1);
}

MATH_INLINE double gpu_reciprocal_root_seed(double value) {
  return gpu_reciprocal_seed(gpu_square_root(value));
}

#endif
