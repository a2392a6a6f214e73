// The elementary functions of wide numbers, from their Taylor series. Each changes its argument
// into its result.
#ifndef CGPU_INTERNAL_MATH_WIDE_FUNCTIONS_H
#define CGPU_INTERNAL_MATH_WIDE_FUNCTIONS_H

#include "tables.h"
#include "wide.h"

MATH_INLINE bool wide_still_counts(const struct wide *term, const struct wide *sum) {
  return !wide_is_zero(term) && term->exponent > sum->exponent - WIDE_BITS;
}

// x + x * ratio / 2! + x * ratio^2 / 3! + ..., or with a stride of 2 every other factorial.
MATH_APART void wide_factorial_series(struct wide *value, const struct wide *ratio, int stride) {
  struct wide term;
  wide_copy(&term, value);
#pragma nounroll
  for (int order = 1 + stride; wide_still_counts(&term, value); order += stride) {
    wide_multiply(&term, &term, ratio);
    wide_over(&term, &term, stride == 1 ? order : order * (order - 1));
    wide_add(value, value, &term);
  }
}

// The arctangent, or the hyperbolic one, of a magnitude up to 1/4.
MATH_APART void wide_inverse_tangent(struct wide *value, bool is_hyperbolic) {
  struct wide ratio, power, term;
  wide_multiply(&ratio, value, value);
  ratio.negative = !is_hyperbolic;
  wide_copy(&power, value);
#pragma nounroll
  for (int order = 3; wide_still_counts(&power, value); order += 2) {
    wide_multiply(&power, &power, &ratio);
    wide_over(&term, &power, order);
    wide_add(value, value, &term);
  }
}

// e^x, or e^x - 1, for a magnitude below 2^20.
MATH_APART void wide_exponential(struct wide *value, bool less_one) {
  int scale = 0;
  if (value->exponent >= 0) {
    double size = real_scaled(wide_fraction(value), value->exponent);
    scale = (int)real_negated_if(value->negative, size * PAIR_INVERSE_LOG_TWO.high + 0.5);
  }
  struct wide other;
  wide_times(&other, &WIDE_LOG_TWO, scale);
  wide_subtract(value, value, &other);
  wide_copy(&other, value);
  wide_factorial_series(value, &other, 1);
  if (less_one && scale == 0)
    return;
  wide_plus(value, value, 1);
  value->exponent += scale;
  // LLVM 19's NVIDIA back end would turn `less_one ? -1 : 0` into +1.
  if (less_one)
    wide_plus(value, value, -1);
}

// log(x), or log(1 + x).
MATH_APART void wide_logarithm(struct wide *value, bool of_one_plus) {
  int scale = 0;
  if (!of_one_plus || value->exponent > -2) {
    wide_plus(value, value, of_one_plus);
    scale = value->exponent - (wide_fraction(value) < 0.75);
    value->exponent -= scale;
    wide_plus(value, value, -1);
  }
  // log(1 + x) = 2 atanh(x / (x + 2))
  struct wide other;
  wide_plus(&other, value, 2);
  wide_divide(value, value, &other);
  wide_inverse_tangent(value, true);
  value->exponent++;
  wide_times(&other, &WIDE_LOG_TWO, scale);
  wide_add(value, value, &other);
}

// The sine of an angle, of at most an eighth of a turn, with some quarters of a turn added.
MATH_APART void wide_sine(struct wide *value, uint32_t quarters) {
  struct wide ratio;
  // cos(x) = 1 - 2 sin(x / 2)^2
  value->exponent -= (int)(quarters & 1);
  wide_multiply(&ratio, value, value);
  ratio.negative = true;
  wide_factorial_series(value, &ratio, 2);
  if (quarters & 1) {
    wide_multiply(value, value, value);
    wide_times(value, value, -2);
    wide_plus(value, value, 1);
  }
  value->negative ^= (int)(quarters >> 1 & 1);
}

// sin(pi x), with some quarters of a turn added, for x from -1 to 1.
MATH_APART void wide_sine_of_half_turns(struct wide *result, double half_turns, uint32_t quarters) {
  double nearest = gpu_nearest_integer(2 * half_turns);
  wide_set(result, half_turns);
  wide_plus(result, result, -0.5 * nearest);
  wide_multiply(result, result, &WIDE_PI);
  wide_sine(result, quarters + (uint32_t)(int)nearest);
}

// sqrt(x^2 + addend).
MATH_APART void wide_root_of_square_plus(struct wide *value, const struct wide *addend) {
  wide_multiply(value, value, value);
  wide_add(value, value, addend);
  wide_root(value);
}

#endif
