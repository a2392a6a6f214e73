// The roots, quotients and elementary functions of wide numbers, by Newton's method and from Taylor
// series. One that has a `value` changes it into its result.
#ifndef CGPU_INTERNAL_MATH_WIDE_FUNCTIONS_H
#define CGPU_INTERNAL_MATH_WIDE_FUNCTIONS_H

#include "tables.h"
#include "wide.h"

// 1 / sqrt(|x|).
MATH_INLINE enum slot wide_reciprocal_root(struct wide *desk, enum slot square) {
  const enum slot root = INNER, change = INNERMOST;
  double near_one = wide_fraction(&desk[square]) * (1 + (desk[square].exponent & 1));
  wide_set(desk, root, near_reciprocal_root(near_one));
  desk[root].exponent -= desk[square].exponent >> 1;
#pragma nounroll
  for (int bits = 50; bits < WIDE_BITS; bits *= 2) {
    wide_multiply(desk, change, root, root);
    wide_multiply(desk, change, change, square);
    desk[change].negative = true;
    wide_plus(desk, change, change, 1);
    wide_multiply(desk, change, change, root);
    desk[change].exponent--;
    wide_add(desk, root, root, change);
  }
  return root;
}

// The root of zero is zero.
MATH_INLINE void wide_root(struct wide *desk, enum slot value) {
  if (!wide_is_zero(&desk[value]))
    wide_multiply(desk, value, value, wide_reciprocal_root(desk, value));
}

MATH_INLINE void wide_divide(struct wide *desk, enum slot result, enum slot dividend,
                             enum slot divisor) {
  enum slot reciprocal = wide_reciprocal_root(desk, divisor);
  wide_multiply(desk, reciprocal, reciprocal, reciprocal);
  desk[reciprocal].negative = desk[divisor].negative;
  wide_multiply(desk, result, dividend, reciprocal);
}

// sqrt(x^2 + addend).
MATH_INLINE void wide_root_of_square_plus(struct wide *desk, enum slot value, enum slot addend) {
  wide_multiply(desk, value, value, value);
  wide_add(desk, value, value, addend);
  wide_root(desk, value);
}

MATH_INLINE bool wide_still_counts(const struct wide *desk, enum slot term, enum slot sum) {
  return !wide_is_zero(&desk[term]) && desk[term].exponent > desk[sum].exponent - WIDE_BITS;
}

// x + x * ratio / 2! + x * ratio^2 / 3! + ..., or with a stride of 2 every other factorial.
MATH_INLINE void wide_factorial_series(struct wide *desk, enum slot value, enum slot ratio,
                                       int stride) {
  const enum slot term = INNER;
  wide_copy(desk, term, value);
#pragma nounroll
  for (int order = 1 + stride; wide_still_counts(desk, term, value); order += stride) {
    wide_multiply(desk, term, term, ratio);
    wide_over(desk, term, term, stride == 1 ? order : order * (order - 1));
    wide_add(desk, value, value, term);
  }
}

// The arctangent, or the hyperbolic one, of a magnitude up to 1/4.
MATH_INLINE void wide_inverse_tangent(struct wide *desk, enum slot value, bool is_hyperbolic) {
  const enum slot ratio = INNER, power = INNERMOST;
  wide_multiply(desk, ratio, value, value);
  desk[ratio].negative = !is_hyperbolic;
  wide_copy(desk, power, value);
#pragma nounroll
  for (int order = 3; wide_still_counts(desk, power, value); order += 2) {
    wide_multiply(desk, power, power, ratio);
    wide_over(desk, OPERAND, power, order);
    wide_add(desk, value, value, OPERAND);
  }
}

// Takes a multiple of log(2) away.
MATH_INLINE void wide_less_doublings(struct wide *desk, enum slot value, int count) {
  wide_set(desk, OTHER, count);
  wide_multiply(desk, OTHER, OTHER, wide_constant(desk, &WIDE_LOG_TWO));
  wide_subtract(desk, value, value, OTHER);
}

// e^x, or e^x - 1, for a magnitude below 2^20.
MATH_INLINE void wide_exponential(struct wide *desk, enum slot value, bool less_one) {
  int scale = 0;
  if (desk[value].exponent >= 0) {
    scale = (int)gpu_nearest_integer(wide_double(&desk[value]) * PAIR_INVERSE_LOG_TWO.high);
  }
  wide_less_doublings(desk, value, scale);
  wide_copy(desk, OTHER, value);
  wide_factorial_series(desk, value, OTHER, 1);
  if (less_one && scale == 0)
    return;
  wide_plus(desk, value, value, 1);
  desk[value].exponent += scale;
  // LLVM 19's NVIDIA back end would turn `less_one ? -1 : 0` into +1.
  if (less_one)
    wide_plus(desk, value, value, -1);
}

// log(x), or log(1 + x).
MATH_INLINE void wide_logarithm(struct wide *desk, enum slot value, bool of_one_plus) {
  int scale = 0;
  if (!of_one_plus || desk[value].exponent > -2) {
    wide_plus(desk, value, value, of_one_plus);
    scale = desk[value].exponent - (wide_fraction(&desk[value]) < 0.75);
    desk[value].exponent -= scale;
    wide_plus(desk, value, value, -1);
  }
  // log(1 + x) = 2 atanh(x / (x + 2))
  wide_plus(desk, OTHER, value, 2);
  wide_divide(desk, value, value, OTHER);
  wide_inverse_tangent(desk, value, true);
  desk[value].exponent++;
  wide_less_doublings(desk, value, -scale);
}

// The sine of an angle, of at most an eighth of a turn, with some quarters of a turn added.
MATH_INLINE void wide_sine(struct wide *desk, enum slot value, uint32_t quarters) {
  // cos(x) = 1 - 2 sin(x / 2)^2
  desk[value].exponent -= (int)(quarters & 1);
  wide_multiply(desk, OTHER, value, value);
  desk[OTHER].negative = true;
  wide_factorial_series(desk, value, OTHER, 2);
  if (quarters & 1) {
    wide_multiply(desk, value, value, value);
    wide_times(desk, value, value, -2);
    wide_plus(desk, value, value, 1);
  }
  desk[value].negative ^= (int)(quarters >> 1 & 1);
}

// Of x from -1 to 1 half turns, leaves at most an eighth of a turn in radians. Gives the quarters
// that it took away.
MATH_INLINE uint32_t wide_angle_of_half_turns(struct wide *desk, enum slot rest,
                                              double half_turns) {
  int quarters = (int)gpu_nearest_integer(2 * half_turns);
  wide_set(desk, rest, half_turns);
  wide_plus(desk, rest, rest, -0.5 * quarters);
  wide_multiply(desk, rest, rest, wide_constant(desk, &WIDE_PI));
  return (uint32_t)quarters;
}

// Changes the result from such an angle into one of its circular functions.
MATH_INLINE void wide_circular(struct wide *desk, enum circular kind, uint32_t quarters) {
  wide_copy(desk, FIRST, RESULT);
#pragma nounroll
  for (int part = kind == TANGENT; part >= 0; part--)
    wide_sine(desk, RESULT + part, quarters + part + (kind == COSINE));
  if (kind == TANGENT)
    wide_divide(desk, RESULT, RESULT, FIRST);
}

#endif
