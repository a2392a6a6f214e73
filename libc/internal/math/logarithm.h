// log(x) as exponent * log(2) - log(reciprocal) + log(1 + rest), where the rest is below 2^-8.
#ifndef CGPU_INTERNAL_MATH_LOGARITHM_H
#define CGPU_INTERNAL_MATH_LOGARITHM_H

#include "estimate.h"
#include "series.h"
#include "tables.h"

// The quick effort's absolute error, which for most results is less than its relative one.
#define QUICK_LOGARITHM_ERROR 0x1p-75

struct logarithm_parts {
  int exponent;
  uint32_t index;
  struct logarithm_step step;
  double rest;
};

// Of a normal number above zero. The rest is exact.
MATH_INLINE struct logarithm_parts logarithm_split(double value) {
  // The top of the first interval's start, which is near the root of 1/2.
  enum { FIRST_INTERVAL = 0x3fe6a800 };
  int32_t distance = (int32_t)(real_top(value) - FIRST_INTERVAL);
  uint32_t index = distance >> 12 & 255;
  double near_one = real_scaled(value, -(distance >> 20));
  struct logarithm_step step = TABLE_ENTRY(LOGARITHM_STEPS, index);
  double rest = gpu_fused(near_one, step.reciprocal, -1);
  return (struct logarithm_parts){distance >> 20, index, step, rest};
}

// log(1 + rest).
MATH_INLINE struct pair logarithm_near_one(enum effort effort, double rest) {
  if (effort == ROUGH)
    return pair_of(series_shortened(INVERSE_INTEGERS, 1, 6, 3, -rest) * rest);
  if (effort == FULL) {
    const struct series series = {INVERSE_INTEGERS, 1, {[FULL] = 13}, {[FULL] = 6}};
    return pair_times(effort, series_sum(effort, series, pair_of(-rest)), rest);
  }
  struct pair sum = pair_adjusted(-0.5 * rest, rest, rest);
  double tail = series_shortened(INVERSE_INTEGERS + 2, 1, 7, 4, -rest);
  return (struct pair){sum.high, gpu_multiply_add(rest * rest * rest, tail, sum.low)};
}

// The result has a large low part.
MATH_INLINE struct pair logarithm_joined(enum effort effort, struct logarithm_parts parts,
                                         struct pair near_one) {
  double exponent = parts.exponent, step = parts.step.logarithm;
  if (effort == ROUGH)
    return pair_of(gpu_multiply_add(exponent, PAIR_LOG_TWO.high, step) + near_one.high);
  struct pair two = PAIR_SHORT_LOG_TWO;
  double start = gpu_multiply_add(exponent, two.high, step);
  double low = gpu_multiply_add(exponent, two.high, -start) + step;
  low += gpu_multiply_add(exponent, two.low, LOGARITHM_LOW_PARTS[parts.index]);
  return pair_add_smaller(effort, (struct pair){start, low}, near_one);
}

// Of a number above zero, which only for the full effort may be subnormal. The result has a large
// low part.
MATH_INLINE struct pair logarithm(enum effort effort, double value) {
  struct real_parts normal = real_split(value);
  struct logarithm_parts parts = logarithm_split(effort == FULL ? real_leading(normal) : value);
  if (effort == FULL)
    parts.exponent += normal.exponent + 52;
  return logarithm_joined(effort, parts, logarithm_near_one(effort, parts.rest));
}

// Of a number that is not close to 1, or whose logarithm's absolute error is what matters.
MATH_INLINE struct pair logarithm_of_pair(enum effort effort, struct pair value) {
  struct pair result = logarithm(effort, value.high);
  if (effort != ROUGH)
    result.low = gpu_multiply_add(value.low, near_reciprocal(value.high), result.low);
  return pair_tidied(effort, result);
}

// log(1 + x), for x above -1. Only for the full effort may it be huge. The result has a large low
// part.
MATH_INLINE struct pair logarithm_of_one_plus(enum effort effort, struct pair value) {
  if (effort == FULL && !real_size_is_below(value.high, ESTIMATE_HUGE))
    return logarithm_of_pair(effort, value);
  struct pair sum = pair_sum(QUICK, 1, value.high);
  struct logarithm_parts parts = logarithm_split(sum.high);
  double factor = real_scaled(parts.step.reciprocal, -parts.exponent);
  double lost = gpu_product(effort == ROUGH ? sum.low : sum.low + value.low, factor);
  struct pair rest = pair_sum(effort, parts.rest, lost);
  if (effort != ROUGH && real_size_is_below(value.high, 0x1p-10))
    rest = value;
  struct pair near_one = logarithm_near_one(effort, rest.high);
  if (effort != ROUGH) {
    double slope = effort == FULL ? near_reciprocal(1 + rest.high)
                                  : gpu_multiply_add(rest.high, rest.high, 1 - rest.high);
    near_one.low = gpu_multiply_add(rest.low, slope, near_one.low);
  }
  return logarithm_joined(effort, parts, near_one);
}

#endif
