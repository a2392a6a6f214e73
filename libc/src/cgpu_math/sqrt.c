// Square and cube roots.
#include "internal/math/power.h"

MATH_APART double sqrt_settle(double value) {
  if (real_is_negative(value) && !real_is_zero(value))
    return REAL_NAN;
  if (!real_is_ordinary(value))
    return real_canonical(value);
  struct real_parts parts = real_split(value);
  double root = gpu_square_root(real_scaled(real_leading(parts), parts.exponent & 1));
  return real_scaled(root, (parts.exponent + 52) >> 1);
}

MATH_INLINE struct estimate rsqrt_estimate(enum effort effort, double value) {
  bool fits = real_is_between(value, ESTIMATE_TINY, ESTIMATE_HUGE);
  double near = near_reciprocal_root(value);
  if (effort == ROUGH)
    return estimate_if(fits, estimate_of(effort, pair_of(near), 0));
  struct pair root = pair_product(effort, near, value);
  double error = gpu_multiply_add(-near, root.low, gpu_fused(-near, root.high, 1));
  return (struct estimate){{near, 0.5 * near * error}, 0, usual_error(FULL), fits};
}

MATH_INLINE double rsqrt_settle(enum real_format format, double value) {
  if (real_is_zero(value))
    return __builtin_copysign(REAL_INFINITY, value);
  return power_settle(format, ROOTN, value, 0, -2);
}

// A step of the fourth order towards 1 / cbrt(value).
MATH_INLINE double better_inverse_cbrt(double value, double guess, double third) {
  double error = gpu_multiply_add(-value * guess, guess * guess, 1);
  double factor = gpu_multiply_add(error, real_short(14.0 / 81), real_short(2.0 / 9));
  return gpu_multiply_add(guess * error, gpu_multiply_add(error, factor, third), guess);
}

// One step of Newton's method makes the rough root a quick one.
MATH_INLINE struct estimate cbrt_estimate(enum effort effort, double value) {
  bool fits = real_size_is_between(value, ESTIMATE_TINY, ESTIMATE_HUGE);
  // A top is nearly a logarithm, so this is within 4%.
  double size = __builtin_fabs(value), inverse = real_with_top(0, 0x553ef0ff - real_top(size) / 3);
  inverse = better_inverse_cbrt(size, inverse, real_short(1.0 / 3));
  inverse = better_inverse_cbrt(size, inverse, 1.0 / 3);
  double inverse_square = inverse * inverse, root = value * inverse_square;
  if (effort == ROUGH)
    return estimate_if(fits, estimate_of(effort, pair_of(root), 0));
  struct pair square = pair_product(effort, root, root);
  double rest = gpu_multiply_add(-root, square.low, gpu_fused(-root, square.high, value));
  return (struct estimate){{root, rest * inverse_square * (1.0 / 3)}, 0, 0x1p-80, fits};
}

MATH_INLINE double cbrt_settle(enum real_format format, double value) {
  return power_settle(format, ROOTN, value, 0, 3);
}

double cr_sqrt(double value) {
  bool is_normal = real_is_between(value, 0x1p-1022, REAL_INFINITY);
  return __builtin_expect(is_normal, 1) ? gpu_square_root(value) : sqrt_settle(value);
}

// A double has so many more bits that its root can be rounded again without harm.
float cr_sqrtf(float value) {
  bool is_normal = real_float_bits(value) - 0x00800000 < 0x7f000000;
  return __builtin_expect(is_normal, 1) ? gpu_float_square_root(value)
                                        : narrowed(sqrt_settle(widened(value)));
}

double cr_rsqrt(double value) {
  return ROUNDED_DOUBLE(rsqrt_estimate(QUICK, value), rsqrt_settle(AS_DOUBLE, value));
}

float cr_rsqrtf(float value) {
  return ROUNDED_FLOAT(rsqrt_estimate(ROUGH, value), rsqrt_settle(AS_FLOAT, widened(value)));
}

double cr_cbrt(double value) {
  return ROUNDED_DOUBLE(cbrt_estimate(QUICK, value), cbrt_settle(AS_DOUBLE, value));
}

float cr_cbrtf(float value) {
  return ROUNDED_FLOAT(cbrt_estimate(ROUGH, value), cbrt_settle(AS_FLOAT, widened(value)));
}
