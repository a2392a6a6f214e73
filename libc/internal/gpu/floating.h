// The floating-point instructions of NVIDIA, AMD and the host.
//
// A program's link may fuse any product with a sum. So a product whose rounding matters is written
// as gpu_product, and one that must be fused as gpu_fused.
#ifndef CGPU_INTERNAL_GPU_FLOATING_H
#define CGPU_INTERNAL_GPU_FLOATING_H

#include "internal/math/real.h"

// left * right + addend, with one rounding.
MATH_INLINE double gpu_fused(double left, double right, double addend);
// The same with one rounding or two, whichever is faster.
MATH_INLINE double gpu_multiply_add(double left, double right, double addend);
// A rounded product. If it is zero, it may have either sign.
MATH_INLINE double gpu_product(double left, double right);
// Ties go to the even one.
MATH_INLINE double gpu_nearest_integer(double value);
// These are correctly rounded, for a normal number above zero.
MATH_INLINE double gpu_square_root(double value);
MATH_INLINE float gpu_float_square_root(float value);
// The first 19 bits of 1 / value and of its root. Argument and result are normal.
MATH_INLINE double gpu_reciprocal_seed(double value);
MATH_INLINE double gpu_reciprocal_root_seed(double value);

#if defined(__NVPTX__) || defined(__AMDGCN__)
#include "floating_device.h"
#else
#include "floating_host.h"
#endif

#endif
