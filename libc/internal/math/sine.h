// The sine of steps * pi / 256 + rest, where the rest is at most half a step, in pairs.
#ifndef CGPU_INTERNAL_MATH_SINE_H
#define CGPU_INTERNAL_MATH_SINE_H

#include "estimate.h"
#include "rough_sine.h"
#include "series.h"
#include "turns.h"

enum { STEPS_IN_A_QUARTER = 128, STEPS_IN_A_HALF = 256 };

struct angle {
  struct pair rest;
  uint32_t steps;
};

// For any finite angle.
MATH_INLINE struct angle full_angle(double radians) {
  enum { WORDS = 7 };
  if (real_size_is_below(radians, SMALL_ANGLE))
    return (struct angle){pair_of(radians), 0};
  uint32_t fraction[WORDS];
  turns_in(radians, fraction, WORDS);
  uint32_t steps = (fraction[0] + (1 << 22)) >> 23;
  // From the top down, a sum that cancels is exact.
  double unit = 0x1p-31;
  struct pair rest = pair_of((int32_t)(fraction[0] - (steps << 23)) * unit);
#pragma nounroll
  for (int index = 1; index < WORDS - 1; index++) {
    unit *= 0x1p-32;
    rest = pair_plus(FULL, rest, fraction[index] * unit);
  }
  bool negative = real_is_negative(radians);
  return (struct angle){pair_negated_if(negative, pair_multiply(FULL, rest, PAIR_PI)),
                        negative ? -steps : steps};
}

// The quick effort reduces only a moderate angle, and says whether it could.
MATH_INLINE struct angle angle_of_radians(enum effort effort, double radians, bool *fits) {
  *fits = true;
  if (effort == FULL)
    return full_angle(radians);
  struct nearest steps = nearest_to_product(radians, STEPS_IN_A_HALF * PAIR_INVERSE_PI.high);
  struct pair step = pair_scaled(PAIR_PI, -1.0 / STEPS_IN_A_HALF);
  // The first difference is exact, and the second is off by 2^-105 of the angle. That matters only
  // beside a zero of the sine or the cosine.
  double first = gpu_fused(steps.value, step.high, radians);
  struct pair rest = pair_adjusted(steps.value, step.low, first);
  bool cancels = (steps.integer % STEPS_IN_A_QUARTER == 0) &
                 (__builtin_fabs(rest.high) < __builtin_fabs(radians) * 0x1p-34);
  *fits = !cancels & real_size_is_between(radians, ESTIMATE_TINY, MODERATE_ANGLE);
  return (struct angle){rest, (uint32_t)steps.integer};
}

// For a magnitude below 2^42.
MATH_INLINE struct angle angle_of_half_turns(enum effort effort, double half_turns) {
  struct nearest steps = nearest_to_product(half_turns, STEPS_IN_A_HALF);
  double rest = gpu_multiply_add(steps.value, -1.0 / STEPS_IN_A_HALF, half_turns);
  return (struct angle){pair_times(effort, PAIR_PI, rest), (uint32_t)steps.integer};
}

// The same angle, from -1 to 1.
MATH_INLINE double half_turns_reduced(double half_turns) {
  if (real_size_is_below(half_turns, 1))
    return half_turns;
  return half_turns - 2 * gpu_nearest_integer(0.5 * half_turns);
}

// For an index below half a turn.
MATH_INLINE struct pair full_sine(uint32_t index, struct pair rest) {
  const struct series odd = {INVERSE_FACTORIALS + 1, 2, {[FULL] = 6}, {[FULL] = 3}};
  const struct series even = {INVERSE_FACTORIALS, 2, {[FULL] = 6}, {[FULL] = 3}};
  struct pair square = pair_negated(pair_multiply(FULL, rest, rest));
  struct pair sine = pair_multiply(FULL, series_sum(FULL, odd, square), rest);
  sine = pair_multiply(FULL, sine, SINES[index + STEPS_IN_A_QUARTER]);
  struct pair cosine = pair_multiply(FULL, series_sum(FULL, even, square), SINES[index]);
  return pair_add_smaller(FULL, cosine, sine);
}

// For an index below half a turn.
MATH_INLINE struct pair quick_sine(uint32_t index, struct pair rest) {
  struct pair sine = SINES[index], cosine = SINES[index + STEPS_IN_A_QUARTER];
  double square = -rest.high * rest.high;
  // The result is sine + rest * slope.
  double even = series_shortened(INVERSE_FACTORIALS + 4, 2, 2, 1, square) * rest.high;
  double odd = series_shortened(INVERSE_FACTORIALS + 3, 2, 3, 2, square);
  double tail = gpu_multiply_add(cosine.high, odd, -sine.high * even);
  struct pair slope = pair_step(QUICK, rest, pair_scaled(sine, -0.5), cosine);
  slope.low = gpu_multiply_add(square, tail, slope.low);
  return pair_step(QUICK, rest, slope, sine);
}

// The quick result has a large low part.
MATH_INLINE struct pair sine_of(enum effort effort, struct angle angle, uint32_t more_steps) {
  uint32_t steps = angle.steps + more_steps;
  uint32_t index = steps % STEPS_IN_A_HALF;
  struct pair value = effort == FULL ? full_sine(index, angle.rest) : quick_sine(index, angle.rest);
  return pair_negated_if(steps & STEPS_IN_A_HALF, value);
}

MATH_INLINE struct estimate circular_estimate(enum effort effort, enum circular kind,
                                              struct angle angle) {
  struct pair value = sine_of(effort, angle, kind == COSINE ? STEPS_IN_A_QUARTER : 0);
  if (kind == TANGENT) {
    struct pair cosine = pair_tidied(effort, sine_of(effort, angle, STEPS_IN_A_QUARTER));
    value = pair_divide(effort, pair_tidied(effort, value), cosine);
  }
  return estimate_of(effort, value, 0);
}

#endif
