// Ziv's strategy: an approximation decides the result if both ends of its error round alike.
//
// Each family of functions has three parts. `_estimate` approximates with some effort. `_precisely`
// computes with wide numbers. `_settle` is called when the first estimate does not decide: it knows
// the special values, then tries the full effort, and then the wide numbers.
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
  return effort == ROUGH ? 0x1p-43 : effort == QUICK ? 0x1p-66 : 0x1p-90;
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
  // The bits of a double that a float lacks, and their value halfway between two floats.
  enum { DROPPED = (1 << 29) - 1, HALFWAY = 1 << 28 };
  double value = real_scaled(estimate.value.high, estimate.scale);
  uint32_t margin = (uint32_t)(estimate.error * 0x1p53);
  *result = (float)value;
  bool is_clear = (((uint32_t)real_bits(value) + margin - HALFWAY) & DROPPED) > 2 * margin;
  bool is_normal = !real_size_is_below(value, 0x1p-126);
  return estimate.exists & is_clear & is_normal;
}

MATH_INLINE bool quick_estimate_decides(struct estimate estimate, double *result) {
  struct pair value = estimate.value;
  double outer = value.high + gpu_multiply_add(value.high, estimate.error, value.low);
  double inner = value.high + gpu_multiply_add(value.high, -estimate.error, value.low);
  *result = real_scaled(outer, estimate.scale);
  return estimate.exists & (outer == inner);
}

MATH_APART double round_if_decided(double high, double low, int scale, double error,
                                   enum real_format format) {
  struct pair value = pair_sum(FULL, high, low);
  if (!real_is_ordinary(value.high))
    return REAL_NAN;
  struct pair outer = pair_ordered_sum(FULL, value.high, value.low + value.high * error);
  struct pair inner = pair_ordered_sum(FULL, value.high, value.low - value.high * error);
  double result = real_round_sum(outer.high, outer.low, scale, format);
  return real_bits(result) == real_bits(real_round_sum(inner.high, inner.low, scale, format))
             ? result
             : REAL_NAN;
}

MATH_INLINE bool full_estimate_decides(struct estimate estimate, enum real_format format,
                                       double *result) {
  if (!estimate.exists)
    return false;
  *result = round_if_decided(estimate.value.high, estimate.value.low, estimate.scale,
                             estimate.error, format);
  return !real_is_nan(*result);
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

// The integer nearest to a product, as a double and modulo 2^32. The product is below 2^51.
struct nearest {
  double value;
  int32_t integer;
};

MATH_INLINE struct nearest nearest_to_product(double left, double right) {
  double shifted = gpu_multiply_add(left, right, 0x1.8p52);
  return (struct nearest){shifted - 0x1.8p52, (int32_t)real_bits(shifted)};
}

#endif
