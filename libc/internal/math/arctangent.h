// atan(t) as atan(n / 128) + atan(rest), where the rest is at most about 1 / 256.
#ifndef CGPU_INTERNAL_MATH_ARCTANGENT_H
#define CGPU_INTERNAL_MATH_ARCTANGENT_H

#include "estimate.h"
#include "series.h"
#include "tables.h"

MATH_INLINE struct pair arctangent_near_zero(enum effort effort, struct pair rest) {
  if (effort == QUICK) {
    double square = -rest.high * rest.high;
    double tail = series_in_doubles(INVERSE_INTEGERS + 2, 2, 4, square);
    tail = gpu_multiply_add(tail, rest.high, rest.low);
    return (struct pair){rest.high, gpu_multiply_add(square, tail, rest.low)};
  }
  const struct series series = {INVERSE_INTEGERS, 2, {3, 0, 7}, {0, 0, 3}};
  if (effort == FULL)
    rest = pair_sum(effort, rest.high, rest.low);
  struct pair square = pair_negated(pair_multiply(effort, rest, rest));
  return pair_multiply(effort, rest, series_sum(effort, series, square));
}

// The direction, from 0 to pi, of a point whose coordinates have these magnitudes. The greater is
// neither tiny nor huge. The quick result has a large low part.
MATH_INLINE struct pair arctangent(enum effort effort, struct pair rise, struct pair run,
                                   bool leftward) {
  bool is_steep = rise.high > run.high;
  struct pair lesser = is_steep ? run : rise, greater = is_steep ? rise : run;
  // The small bias keeps the top below `lesser`, which makes its high part exact.
  double ratio = gpu_multiply_add(lesser.high, gpu_reciprocal_seed(greater.high), -0x1p-16);
  struct nearest steps = nearest_to_product(ratio, 128);
  double tangent = steps.value / 128;
  struct pair top = {gpu_fused(-tangent, greater.high, lesser.high),
                     gpu_multiply_add(-tangent, greater.low, lesser.low)};
  struct pair bottom = pair_step(effort, pair_of(tangent), lesser, greater);
  struct pair rest = arctangent_near_zero(effort, pair_divide(effort, top, bottom));
  uint32_t index = (uint32_t)steps.integer < 128 ? steps.integer : 128;
  struct pair angle = pair_add_smaller(effort, ARCTANGENTS[index], rest);
  struct pair axis = pair_scaled(PAIR_PI, is_steep ? 0.5 : leftward ? 1 : 0);
  return pair_add_smaller(effort, axis, pair_negated_if(is_steep != leftward, angle));
}

#endif
