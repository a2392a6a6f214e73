// Ziv's strategy: an approximation decides the result if both ends of its error round alike.
//
// Each family of functions has three parts. `_estimate` approximates with some effort. `_precisely`
// computes with wide numbers. `_settle` is called when the first estimate does not decide: it knows
// the special values, then tries the full effort, and then the wide numbers. The most used families
// put their arguments on the desk first, where they take no registers during the full effort.
#ifndef CGPU_INTERNAL_MATH_ESTIMATE_H
#define CGPU_INTERNAL_MATH_ESTIMATE_H

#include "pair.h"

// Between these, a product of two numbers is normal, and so is its low part.
#define ESTIMATE_TINY 0x1p-400
#define ESTIMATE_HUGE 0x1p400

// value * 2^scale. The low part may be large. A quick estimate exists only for a normal result.
struct estimate {
  struct pair value;
  int scale;
  // A bound on the relative error.
  double error;
  bool exists;
};

#define NO_ESTIMATE ((struct estimate){.exists = false})

MATH_INLINE double usual_error(enum effort effort) {
  return effort == ROUGH ? 0x1p-41 : effort == QUICK ? 0x1p-66 : 0x1p-90;
}

MATH_INLINE struct estimate estimate_of(enum effort effort, struct pair value, int scale) {
  return (struct estimate){value, scale, usual_error(effort), true};
}

// Most estimates are computed for any argument, and only then refused. A GPU's compiler would keep
// an early return as a second branch.
MATH_INLINE struct estimate estimate_if(bool exists, struct estimate estimate) {
  estimate.exists &= exists;
  return estimate;
}

// For a function that is a line through zero, to far more bits than a pair has.
MATH_INLINE struct estimate estimate_of_line(struct pair slope, double value) {
  struct real_parts parts = real_split(value);
  double leading = __builtin_copysign(real_leading(parts), value);
  return estimate_of(FULL, pair_times(FULL, slope, leading), parts.exponent + 52);
}

MATH_INLINE bool rough_estimate_decides(struct estimate estimate, float *result) {
  double value = real_scaled(estimate.value.high, estimate.scale);
  // The 29 bits that a float lacks, as a fraction of its last place.
  uint32_t dropped = real_bottom(value) << 3, margin = (uint32_t)(estimate.error * 0x1p56);
  *result = (float)value;
  bool is_clear = dropped + margin - 0x80000000 > 2 * margin;
  bool is_normal = __builtin_fabsf(*result) > 0x1p-126f;
  return estimate.exists & is_clear & is_normal;
}

MATH_INLINE bool quick_estimate_decides(struct estimate estimate, double *result) {
  struct pair value = estimate.value;
  double outer = value.high + gpu_multiply_add(value.high, estimate.error, value.low);
  double inner = value.high + gpu_multiply_add(value.high, -estimate.error, value.low);
  *result = real_scaled(outer, estimate.scale);
  return estimate.exists & (outer == inner);
}

// Both ends become integers of 63 bits, which are odd since they are not exact. The error is below
// 2^-34.
MATH_INLINE bool full_estimate_decides(struct estimate estimate, enum real_format format,
                                       double *result) {
  struct pair value = pair_sum(FULL, estimate.value.high, estimate.value.low);
  if (!estimate.exists || !real_is_between(__builtin_fabs(value.high), 0x1p-900, REAL_INFINITY))
    return false;
  bool negative = real_is_negative(value.high);
  int exponent = real_exponent(value.high) - 62;
  double rest = value.low * real_negated_if(negative, real_power_of_two(-exponent));
  double margin = estimate.error * 0x1p63;
  uint64_t inner = (real_bits(value.high) % REAL_LEADING_BIT + REAL_LEADING_BIT) << 10;
  int32_t below = (int32_t)gpu_nearest_integer(rest - margin - 0.5);
  int32_t width = (int32_t)gpu_nearest_integer(rest + margin - 0.5) - below;
  inner += below;
  exponent += estimate.scale;
  *result = real_round(negative, (inner + width) | 1, exponent, format);
  return real_bits(*result) == real_bits(real_round(negative, inner | 1, exponent, format));
}

// An estimate may take a subnormal float for zero, if it then is the same or does not exist. The
// `_settle` functions get their floats through this.
MATH_APART double widened(float value) {
  return real_widen(value);
}

MATH_APART float narrowed(double value) {
  return real_narrow(value);
}

// The value of `estimate` if that decides it. Only otherwise is `settled` evaluated.
#define ROUNDED_DOUBLE(estimate, settled)                                                          \
  ({                                                                                               \
    double decided;                                                                                \
    __builtin_expect(quick_estimate_decides(estimate, &decided), 1) ? decided : (settled);         \
  })

#define ROUNDED_FLOAT(estimate, settled)                                                           \
  ({                                                                                               \
    float decided;                                                                                 \
    __builtin_expect(rough_estimate_decides(estimate, &decided), 1) ? decided : narrowed(settled); \
  })

// The integer nearest to a number below 2^51, as a double and modulo 2^32.
struct nearest {
  double value;
  int32_t integer;
};

MATH_INLINE struct nearest nearest_to(double value) {
  double shifted = value + 0x1.8p52;
  return (struct nearest){shifted - 0x1.8p52, (int32_t)real_bottom(shifted)};
}

MATH_INLINE struct nearest nearest_to_product(double left, double right) {
  double shifted = gpu_multiply_add(left, right, 0x1.8p52);
  return (struct nearest){shifted - 0x1.8p52, (int32_t)real_bottom(shifted)};
}

#endif
