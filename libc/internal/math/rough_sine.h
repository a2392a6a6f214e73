// The circular functions with the rough effort, which is faster without a table.
#ifndef CGPU_INTERNAL_MATH_ROUGH_SINE_H
#define CGPU_INTERNAL_MATH_ROUGH_SINE_H

#include "estimate.h"
#include "series.h"
#include "tables.h"

// Below this many radians, two doubles of pi are enough to reduce an angle.
#define MODERATE_ANGLE 0x1p26

// Lambert's continued fraction, to its seventh term, for at most an eighth of a turn.
MATH_INLINE double rough_tangent(double radians, bool is_inverted) {
  double square = radians * radians;
  double top = gpu_multiply_add(gpu_multiply_add(378 - square, square, -17325), square, 135135);
  double bottom = gpu_multiply_add(112.5 - square, square, -2227.5);
  top *= radians;
  bottom = gpu_multiply_add(bottom, square, 4826.25) * 28;
  return (is_inverted ? -bottom : top) * near_reciprocal(is_inverted ? top : bottom);
}

// The angle is moderate, or below 2^42 half turns. At a pole the result is a NaN.
MATH_INLINE double rough_circular(enum circular kind, enum angle_unit unit, double angle) {
  struct pair factor = unit == RADIANS ? PAIR_INVERSE_PI : pair_of(1);
  factor = pair_scaled(factor, kind == TANGENT ? 2 : 1);
  // The nearest zero, or for the tangent the nearest zero or pole.
  struct nearest zero = kind == COSINE ? nearest_to(gpu_multiply_add(angle, factor.high, 0.5))
                                       : nearest_to_product(angle, factor.high);
  double rest = gpu_fused(angle, factor.high, kind == COSINE ? 0.5 - zero.value : -zero.value);
  if (unit == RADIANS)
    rest = gpu_multiply_add(angle, factor.low, rest);
  if (kind == TANGENT)
    return rough_tangent(rest * (PAIR_PI.high / 2), zero.integer & 1);
  return real_negated_if(zero.integer & 1, rest) * series_in_doubles(ROUGH_SINE, 1, 7, rest * rest);
}

#endif
