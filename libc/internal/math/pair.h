// Arithmetic on pairs of doubles, by the methods of Dekker and Knuth.
//
// A formula is written once, and takes an effort that is a constant wherever it is used.
#ifndef CGPU_INTERNAL_MATH_PAIR_H
#define CGPU_INTERNAL_MATH_PAIR_H

#include "internal/gpu/floating.h"
#include "numbers.h"

enum effort {
  // The first try for a float. It uses only the high parts.
  ROUGH,
  // The first try for a double, with short series.
  QUICK,
  // The second try for both, with all that a pair can hold.
  FULL,
};

// A compiler may leave out the addition of this zero, and not of the other.
MATH_INLINE struct pair pair_of(double value) {
  return (struct pair){value, -0.0};
}

MATH_INLINE struct pair pair_negated(struct pair value) {
  return (struct pair){-value.high, -value.low};
}

MATH_INLINE struct pair pair_negated_if(bool condition, struct pair value) {
  return (struct pair){real_negated_if(condition, value.high),
                       real_negated_if(condition, value.low)};
}

// `power` is a power of two.
MATH_INLINE struct pair pair_scaled(struct pair value, double power) {
  return (struct pair){value.high * power, value.low * power};
}

// Exact, if `larger` is zero or has no lower an exponent than `smaller`.
MATH_INLINE struct pair pair_ordered_sum(enum effort effort, double larger, double smaller) {
  double sum = larger + smaller;
  return (struct pair){sum, effort == ROUGH ? 0 : smaller - (sum - larger)};
}

// Exact.
MATH_INLINE struct pair pair_sum(enum effort effort, double left, double right) {
  double sum = left + right, of_right = sum - left;
  return (struct pair){sum, effort == ROUGH ? 0 : (left - (sum - of_right)) + (right - of_right)};
}

// Exact.
MATH_INLINE struct pair pair_product(enum effort effort, double left, double right) {
  if (effort == ROUGH)
    return pair_of(left * right);
  double product = gpu_product(left, right);
  return (struct pair){product, gpu_fused(left, right, -product)};
}

// Makes a large low part small.
MATH_INLINE struct pair pair_tidied(enum effort effort, struct pair value) {
  return effort == ROUGH ? value : pair_ordered_sum(effort, value.high, value.low);
}

// For terms in the order of pair_ordered_sum, of which little cancels.
MATH_INLINE struct pair pair_add_smaller(enum effort effort, struct pair larger,
                                         struct pair smaller) {
  struct pair sum = pair_ordered_sum(effort, larger.high, smaller.high);
  return effort == ROUGH ? sum : (struct pair){sum.high, sum.low + (larger.low + smaller.low)};
}

MATH_INLINE struct pair pair_add(enum effort effort, struct pair left, struct pair right) {
  struct pair sum = pair_sum(effort, left.high, right.high);
  return pair_tidied(effort, (struct pair){sum.high, sum.low + (left.low + right.low)});
}

MATH_INLINE struct pair pair_plus(enum effort effort, struct pair left, double right) {
  struct pair sum = pair_sum(effort, left.high, right);
  return pair_tidied(effort, (struct pair){sum.high, sum.low + left.low});
}

MATH_INLINE struct pair pair_times(enum effort effort, struct pair left, double right) {
  struct pair product = pair_product(effort, left.high, right);
  if (effort != ROUGH)
    product.low = gpu_multiply_add(left.low, right, product.low);
  return product;
}

MATH_INLINE struct pair pair_multiply(enum effort effort, struct pair left, struct pair right) {
  struct pair product = pair_times(effort, left, right.high);
  if (effort != ROUGH)
    product.low = gpu_multiply_add(left.high, right.low, product.low);
  return product;
}

// left * right + addend, where the sum is within a factor of two of the addend, or that is zero.
MATH_INLINE struct pair pair_adjusted(double left, double right, double addend) {
  double sum = gpu_fused(left, right, addend);
  return (struct pair){sum, gpu_fused(left, right, addend - sum)};
}

// The same for pairs. The low part of `right` may be large.
MATH_INLINE struct pair pair_step(enum effort effort, struct pair left, struct pair right,
                                  struct pair addend) {
  if (effort == ROUGH)
    return pair_of(gpu_multiply_add(left.high, right.high, addend.high));
  struct pair sum = pair_adjusted(left.high, right.high, addend.high);
  double low = gpu_multiply_add(left.low, right.high, addend.low);
  return (struct pair){sum.high, gpu_multiply_add(left.high, right.low, low + sum.low)};
}

// To about the last place.
MATH_INLINE double near_reciprocal(double value) {
  double seed = gpu_reciprocal_seed(value), error = gpu_multiply_add(-value, seed, 1);
  return gpu_multiply_add(seed, gpu_multiply_add(error, error, error), seed);
}

MATH_INLINE double near_reciprocal_root(double value) {
  double seed = gpu_reciprocal_root_seed(value), error = gpu_multiply_add(-value * seed, seed, 1);
  return gpu_multiply_add(seed * error, gpu_multiply_add(error, 0.375, 0.5), seed);
}

MATH_INLINE struct pair pair_divide(enum effort effort, struct pair dividend, struct pair divisor) {
  double reciprocal = near_reciprocal(divisor.high);
  double quotient = gpu_product(dividend.high, reciprocal);
  if (effort == ROUGH)
    return pair_of(quotient);
  double rest = gpu_fused(-quotient, divisor.high, dividend.high);
  rest += gpu_multiply_add(-quotient, divisor.low, dividend.low);
  return (struct pair){quotient, rest * reciprocal};
}

// Of a number above zero.
MATH_INLINE struct pair pair_root(enum effort effort, struct pair value) {
  double reciprocal = near_reciprocal_root(value.high), root = gpu_product(value.high, reciprocal);
  if (effort == ROUGH)
    return pair_of(root);
  return (struct pair){root, (gpu_fused(-root, root, value.high) + value.low) * (0.5 * reciprocal)};
}

#endif
