// e^x as 2^scale * 2^(n / 512) * e^rest, where the rest is at most about log(2) / 1024.
#ifndef CGPU_INTERNAL_MATH_EXPONENTIAL_H
#define CGPU_INTERNAL_MATH_EXPONENTIAL_H

#include "estimate.h"
#include "series.h"
#include "tables.h"

// Below this magnitude, e^x is a normal double, with a few powers of two to spare.
#define EXPONENT_OF_NORMAL 704.0
// The relative error of the quick exponential, which is less than the usual one.
#define QUICK_EXPONENTIAL_ERROR 0x1p-69

struct scaled_pair {
  struct pair value;
  int scale;
};

struct exponent_parts {
  int32_t steps;
  // Its low part may be large.
  struct pair rest;
};

// In steps of log(2) / count. The rest's high part is exact.
MATH_INLINE struct exponent_parts exponent_split(enum effort effort, struct pair exponent,
                                                 int count) {
  double factor = count * PAIR_INVERSE_LOG_TWO.high;
  // A GPU's instruction holds only one constant, so the product stands alone.
  struct nearest steps = nearest_to(exponent.high * (effort == FULL ? factor : real_short(factor)));
  struct pair step = pair_scaled(PAIR_LOG_TWO, -1.0 / count);
  struct pair rest = pair_of(gpu_fused(steps.value, step.high, exponent.high));
  if (effort != ROUGH)
    rest.low = gpu_multiply_add(steps.value, step.low, exponent.low);
  return (struct exponent_parts){steps.integer, rest};
}

MATH_INLINE struct scaled_pair power_of_steps(int32_t steps) {
  struct power_step step = FRACTIONAL_POWERS[steps & 511];
  return (struct scaled_pair){{step.power, step.power * step.excess}, steps >> 9};
}

// e^rest - 1.
MATH_INLINE struct pair exponent_growth(enum effort effort, struct pair rest) {
  if (effort == ROUGH)
    return pair_of(rest.high * (1.0 / 24) * series_of_exponential(1, 4, rest.high));
  const struct series series = {INVERSE_FACTORIALS + 1, 1, {0, 6, 9}, {0, 2, 4}};
  rest = pair_sum(effort, rest.high, rest.low);
  return pair_multiply(effort, rest, series_sum(effort, series, rest));
}

MATH_INLINE struct scaled_pair full_exponential(struct pair exponent) {
  struct exponent_parts parts = exponent_split(FULL, exponent, 512);
  struct pair growth = exponent_growth(FULL, parts.rest);
  struct scaled_pair power = power_of_steps(parts.steps);
  return (struct scaled_pair){pair_step(FULL, growth, power.value, power.value), power.scale};
}

// Its table is small, since lanes wait for each other's different entries.
MATH_INLINE struct scaled_pair rough_exponential(double exponent) {
  struct exponent_parts parts = exponent_split(ROUGH, pair_of(exponent), 64);
  double entry = ROUGH_POWERS[parts.steps & 63];
  double power = real_with_top(entry, real_top(entry) + ((uint32_t)parts.steps << 14));
  return (struct scaled_pair){pair_of(power * series_of_exponential(0, 4, parts.rest.high)), 0};
}

// For a magnitude below 2,000, or with the rough effort below EXPONENT_OF_NORMAL. The quick result
// has a large low part.
MATH_INLINE struct scaled_pair exponential(enum effort effort, struct pair exponent) {
  if (effort != QUICK)
    return effort == FULL ? full_exponential(exponent) : rough_exponential(exponent.high);
  // The table's excess joins the low part of the exponent.
  struct power_step step = FRACTIONAL_POWERS[exponent_split(effort, exponent, 512).steps & 511];
  exponent.low += step.excess;
  struct exponent_parts parts = exponent_split(effort, exponent, 512);
  double whole = parts.rest.high + parts.rest.low;
  double tail = gpu_multiply_add(whole * (1.0 / 120) * whole, series_of_exponential(2, 5, whole),
                                 parts.rest.low);
  struct pair value = pair_adjusted(step.power, parts.rest.high, step.power);
  value.low = gpu_multiply_add(step.power, tail, value.low);
  return (struct scaled_pair){value, parts.steps >> 9};
}

// What stands for 1 beside a number of this scale. Where it is too small to matter, it is not
// exact.
MATH_INLINE double one_at_scale(int scale) {
  return real_power_of_two(scale < 200 ? -scale : -200);
}

// e^x - 1, for x from -700 to 2,000.
MATH_INLINE struct scaled_pair exponential_less_one(enum effort effort, struct pair exponent) {
  struct exponent_parts parts = exponent_split(effort, exponent, 512);
  struct pair growth = exponent_growth(effort, parts.rest);
  struct scaled_pair power = power_of_steps(parts.steps);
  struct pair start = pair_plus(effort, power.value, -one_at_scale(power.scale));
  if (effort == ROUGH)
    start.high += power.value.low;
  struct pair gain = pair_multiply(effort, power.value, growth);
  return (struct scaled_pair){pair_add_smaller(effort, start, gain), power.scale};
}

// Above this magnitude, e^x rounds to zero or to infinity.
MATH_INLINE double exponent_limit(enum real_format format) {
  return format == AS_FLOAT ? 105 : 746;
}

#endif
