// The basic operations, each with one rounding.
#include <math.h>

#include "internal/gpu/floating.h"
#include "internal/math/software_fma.h"

MATH_INLINE float fused_to_float(double left, double right, double addend) {
  return real_narrow(software_fma(left, right, addend, AS_FLOAT));
}

MATH_INLINE bool float_is_subnormal(float value) {
  return (real_float_bits(value) & 0x7fffffff) - 1 < 0x7fffff;
}

double fma(double left, double right, double addend) {
  return real_canonical(gpu_fused(left, right, addend));
}

float fmaf(float left, float right, float addend) {
#if GPU_HAS_FLOAT_FMA
  float sum = __builtin_fmaf(left, right, addend);
  if (__builtin_isnormal(sum) && !float_is_subnormal(left) && !float_is_subnormal(right) &&
      !float_is_subnormal(addend))
    return sum;
#endif
  return fused_to_float(real_widen(left), real_widen(right), real_widen(addend));
}

double fdim(double left, double right) {
  return left <= right ? 0 : real_canonical(left - right);
}

// A difference of floats can be rounded twice without harm, and is exact if it is subnormal.
float fdimf(float left, float right) {
  return real_narrow(fdim(real_widen(left), real_widen(right)));
}

float fadd(double left, double right) {
  return fused_to_float(left, 1, right);
}

float fsub(double left, double right) {
  return fused_to_float(left, 1, -right);
}

float fmul(double left, double right) {
  return fused_to_float(left, right, -0.0);
}

float ffma(double left, double right, double addend) {
  return fused_to_float(left, right, addend);
}

float fdiv(double dividend, double divisor) {
  if (!real_is_ordinary(dividend) || !real_is_ordinary(divisor))
    return real_narrow(dividend / divisor);
  struct real_parts top = real_split(dividend), bottom = real_split(divisor);
  double quotient = real_leading(top) / real_leading(bottom);
  double rest = gpu_fused(-quotient, real_leading(bottom), real_leading(top));
  double size = real_round_sum(quotient, rest, top.exponent - bottom.exponent, AS_FLOAT);
  return real_narrow(
      real_negated_if(real_is_negative(dividend) != real_is_negative(divisor), size));
}

float fsqrt(double value) {
  if (!real_is_between(value, 0x1p-400, REAL_INFINITY)) {
    bool is_tiny = real_is_between(value, 0, 1);
    return real_narrow(value < 0 ? REAL_NAN : is_tiny ? 0 : value);
  }
  double root = gpu_square_root(value);
  return real_narrow(real_round_sum(root, gpu_fused(-root, root, value), 0, AS_FLOAT));
}

double __dadd(double left, double right) {
  return real_canonical(left + right);
}

double __dsub(double left, double right) {
  return real_canonical(left - right);
}

double __dmul(double left, double right) {
  return real_canonical(left * right);
}

double __ddiv(double dividend, double divisor) {
  return real_canonical(dividend / divisor);
}
