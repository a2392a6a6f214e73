// e^x as 2^scale * 2^(n / 128) * e^rest, where the rest is at most log(2) / 256.
#ifndef CGPU_INTERNAL_MATH_EXPONENTIAL_H
#define CGPU_INTERNAL_MATH_EXPONENTIAL_H

#include "estimate.h"
#include "series.h"
#include "tables.h"

// Below this magnitude, e^x is a normal double.
#define EXPONENT_OF_NORMAL 708.0

struct scaled_pair {
  struct pair value;
  int scale;
};

struct exponent_parts {
  int scale;
  struct pair power;
  // Its low part may be large.
  struct pair rest;
};

MATH_INLINE struct exponent_parts exponent_split(enum effort effort, struct pair exponent) {
  struct nearest steps = nearest_to_product(exponent.high, 128 * PAIR_INVERSE_LOG_TWO.high);
  struct pair step = pair_scaled(PAIR_LOG_TWO, -1.0 / 128);
  // This is exact.
  struct pair rest = pair_of(gpu_fused(steps.value, step.high, exponent.high));
  if (effort != ROUGH)
    rest.low = gpu_multiply_add(steps.value, step.low, exponent.low);
  return (struct exponent_parts){steps.integer >> 7, FRACTIONAL_POWERS[steps.integer & 127], rest};
}

// e^rest - 1.
MATH_INLINE struct pair exponent_growth(enum effort effort, struct pair rest) {
  const struct series series = {INVERSE_FACTORIALS + 1, 1, 5, 7, 10, 2};
  if (effort != ROUGH)
    rest = pair_sum(effort, rest.high, rest.low);
  return pair_multiply(effort, rest, series_sum(effort, series, rest));
}

MATH_APART struct scaled_pair full_exponential(double high, double low) {
  struct exponent_parts parts = exponent_split(FULL, (struct pair){high, low});
  struct pair growth = exponent_growth(FULL, parts.rest);
  return (struct scaled_pair){pair_step(FULL, growth, parts.power, parts.power), parts.scale};
}

// For a magnitude below 2,000. The quick result has a large low part.
MATH_INLINE struct scaled_pair exponential(enum effort effort, struct pair exponent) {
  if (effort == FULL)
    return full_exponential(exponent.high, exponent.low);
  struct exponent_parts parts = exponent_split(effort, exponent);
  struct pair power = parts.power, rest = parts.rest;
  if (effort == ROUGH) {
    double factor = series_in_doubles(INVERSE_FACTORIALS, 1, 5, rest.high);
    return (struct scaled_pair){pair_of(power.high * factor), parts.scale};
  }
  double whole = rest.high + rest.low;
  double tail = series_in_doubles(INVERSE_FACTORIALS + 2, 1, 5, whole);
  tail = gpu_multiply_add(whole * whole, tail, rest.low);
  struct pair value = pair_adjusted(power.high, rest.high, power.high);
  value.low += gpu_multiply_add(power.low, whole, power.low);
  value.low = gpu_multiply_add(power.high, tail, value.low);
  return (struct scaled_pair){value, parts.scale};
}

// What stands for 1 beside a number of this scale. Where it is too small to matter, it is not
// exact.
MATH_INLINE double one_at_scale(int scale) {
  return real_power_of_two(scale < 200 ? -scale : -200);
}

MATH_INLINE struct scaled_pair exponential_less_one_in_place(enum effort effort,
                                                             struct pair exponent) {
  struct exponent_parts parts = exponent_split(effort, exponent);
  struct pair start = pair_plus(effort, parts.power, -one_at_scale(parts.scale));
  if (effort == ROUGH)
    start.high += parts.power.low;
  struct pair gain = pair_multiply(effort, parts.power, exponent_growth(effort, parts.rest));
  return (struct scaled_pair){pair_add_smaller(effort, start, gain), parts.scale};
}

MATH_APART struct scaled_pair full_exponential_less_one(double high, double low) {
  return exponential_less_one_in_place(FULL, (struct pair){high, low});
}

// e^x - 1, for x from -700 to 2,000.
MATH_INLINE struct scaled_pair exponential_less_one(enum effort effort, struct pair exponent) {
  return effort == FULL ? full_exponential_less_one(exponent.high, exponent.low)
                        : exponential_less_one_in_place(effort, exponent);
}

// Above this magnitude, e^x rounds to zero or to infinity.
MATH_INLINE double exponent_limit(enum real_format format) {
  return format == AS_FLOAT ? 105 : 746;
}

#endif
