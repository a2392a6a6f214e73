// Arithmetic with 256 bits, for the few arguments that no pair decides. It is written to be short
// and to need few registers. Results are truncated, and may take the place of an operand.
#ifndef CGPU_INTERNAL_MATH_WIDE_H
#define CGPU_INTERNAL_MATH_WIDE_H

#include "numbers.h"
#include "pair.h"

MATH_INLINE bool wide_is_zero(const struct wide *value) {
  return value->words[WIDE_WORDS - 1] == 0;
}

// The 32 bits from `position` up, in an integer of `count` words with zeros on both sides.
MATH_INLINE uint32_t wide_window(const uint32_t *words, unsigned count, int position) {
  unsigned index = (unsigned)(position >> 5);
  uint64_t lower = index < count ? words[index] : 0;
  uint64_t upper = index + 1 < count ? words[index + 1] : 0;
  return (uint32_t)((upper << 32 | lower) >> (position & 31));
}

// Sets the result to an integer of `count` words, times 2^scale.
MATH_APART void wide_pack(struct wide *result, const uint32_t *words, int count, int scale,
                          bool negative) {
#pragma nounroll
  while (count > 1 && words[count - 1] == 0)
    count--;
  int length = 32 * count - __builtin_clz(words[count - 1] | 1);
#pragma nounroll
  for (int index = 0; index < WIDE_WORDS; index++)
    result->words[index] = wide_window(words, count, length - WIDE_BITS + 32 * index);
  // Zero is lower than every other number.
  result->exponent = wide_is_zero(result) ? -(1 << 24) : length + scale;
  result->negative = negative;
}

MATH_INLINE void wide_set_scaled(struct wide *result, uint64_t size, int scale, bool negative) {
  uint32_t words[2] = {(uint32_t)size, (uint32_t)(size >> 32)};
  wide_pack(result, words, 2, scale, negative);
}

MATH_APART void wide_set(struct wide *result, double value) {
  struct real_parts parts = real_is_zero(value) ? (struct real_parts){0, 0} : real_split(value);
  wide_set_scaled(result, parts.significand, parts.exponent, real_is_negative(value));
}

MATH_INLINE void wide_copy(struct wide *result, const struct wide *value) {
  wide_pack(result, value->words, WIDE_WORDS, value->exponent - WIDE_BITS, value->negative);
}

// The magnitude without its exponent, to about 53 bits.
MATH_INLINE double wide_fraction(const struct wide *value) {
  return value->words[WIDE_WORDS - 1] * 0x1p-32 + value->words[WIDE_WORDS - 2] * 0x1p-64;
}

MATH_APART void wide_combine(struct wide *result, const struct wide *left, const struct wide *right,
                             bool subtracts) {
  enum { WORDS = WIDE_WORDS + 2 };
  // Of the two more words, one is below the greater operand and one above.
  int exponent = left->exponent > right->exponent ? left->exponent : right->exponent;
  bool negative = left->negative, opposed = negative != (right->negative != subtracts);
  uint32_t sum[WORDS];
  int64_t carry = 0;
#pragma nounroll
  for (int index = 0; index < WORDS; index++) {
    int position = exponent + 32 * (index - 1);
    int64_t term = wide_window(right->words, WIDE_WORDS, position - right->exponent);
    carry += wide_window(left->words, WIDE_WORDS, position - left->exponent);
    carry += opposed ? -term : term;
    sum[index] = (uint32_t)carry;
    carry >>= 32;
  }
  if (carry < 0) {
    negative = !negative;
    carry = 0;
#pragma nounroll
    for (int index = 0; index < WORDS; index++) {
      carry -= sum[index];
      sum[index] = (uint32_t)carry;
      carry >>= 32;
    }
  }
  wide_pack(result, sum, WORDS, exponent - WIDE_BITS - 32, negative);
}

MATH_INLINE void wide_add(struct wide *result, const struct wide *left, const struct wide *right) {
  wide_combine(result, left, right, false);
}

MATH_INLINE void wide_subtract(struct wide *result, const struct wide *left,
                               const struct wide *right) {
  wide_combine(result, left, right, true);
}

MATH_APART void wide_plus(struct wide *result, const struct wide *left, double right) {
  struct wide term;
  wide_set(&term, right);
  wide_add(result, left, &term);
}

MATH_APART void wide_multiply(struct wide *result, const struct wide *left,
                              const struct wide *right) {
  uint32_t product[2 * WIDE_WORDS];
#pragma nounroll
  for (int row = 0; row < WIDE_WORDS; row++) {
    uint64_t carry = 0;
#pragma nounroll
    for (int column = 0; column < WIDE_WORDS; column++) {
      carry += (uint64_t)left->words[row] * right->words[column];
      carry += row > 0 ? product[row + column] : 0;
      product[row + column] = (uint32_t)carry;
      carry >>= 32;
    }
    product[row + WIDE_WORDS] = (uint32_t)carry;
  }
  wide_pack(result, product, 2 * WIDE_WORDS, left->exponent + right->exponent - 2 * WIDE_BITS,
            left->negative != right->negative);
}

MATH_APART void wide_times(struct wide *result, const struct wide *left, double right) {
  struct wide factor;
  wide_set(&factor, right);
  wide_multiply(result, left, &factor);
}

// The divisor is below 2^16.
MATH_APART void wide_over(struct wide *result, const struct wide *dividend, uint32_t divisor) {
  uint32_t quotient[WIDE_WORDS + 1], rest = 0;
#pragma nounroll
  for (int index = WIDE_WORDS; index >= 0; index--) {
    uint32_t word = index > 0 ? dividend->words[index - 1] : 0;
    uint32_t upper = rest << 16 | word >> 16, lower = upper % divisor << 16 | (word & 0xffff);
    quotient[index] = upper / divisor << 16 | lower / divisor;
    rest = lower % divisor;
  }
  wide_pack(result, quotient, WIDE_WORDS + 1, dividend->exponent - WIDE_BITS - 32,
            dividend->negative);
}

// 1 / sqrt(|value|), by Newton's method. The result is not the operand.
MATH_APART void wide_reciprocal_root(struct wide *result, const struct wide *value) {
  wide_set(result, near_reciprocal_root(wide_fraction(value) * (1 + (value->exponent & 1))));
  result->exponent -= value->exponent >> 1;
#pragma nounroll
  for (int bits = 50; bits < WIDE_BITS; bits *= 2) {
    struct wide change;
    wide_multiply(&change, result, result);
    wide_multiply(&change, &change, value);
    change.negative = true;
    wide_plus(&change, &change, 1);
    wide_multiply(&change, &change, result);
    change.exponent--;
    wide_add(result, result, &change);
  }
}

// The root of zero is zero.
MATH_APART void wide_root(struct wide *value) {
  struct wide reciprocal;
  if (wide_is_zero(value))
    return;
  wide_reciprocal_root(&reciprocal, value);
  wide_multiply(value, value, &reciprocal);
}

MATH_APART void wide_divide(struct wide *result, const struct wide *dividend,
                            const struct wide *divisor) {
  struct wide reciprocal;
  wide_reciprocal_root(&reciprocal, divisor);
  wide_multiply(&reciprocal, &reciprocal, &reciprocal);
  reciprocal.negative = divisor->negative;
  wide_multiply(result, dividend, &reciprocal);
}

// On which side of a tie the true magnitude lies, if it is too close for a wide number to show.
enum tie { TIE_IS_ABOVE = -1, TIE_IS_EXACT = 0, TIE_IS_BELOW = 1 };

// The lowest word holds the errors of the computation. It is rounded away first, so that a result
// which is exactly a tie is seen to be one. This changes `value`, which is not zero.
MATH_APART double wide_round(struct wide *value, enum real_format format, enum tie tie) {
  struct wide half;
  wide_set_scaled(&half, 1, value->exponent - WIDE_BITS + 31, value->negative);
  wide_add(value, value, &half);
  const uint32_t *words = value->words;
  uint64_t significand = (uint64_t)words[WIDE_WORDS - 1] << 32 | words[WIDE_WORDS - 2];
  uint32_t rest = significand & 1;
#pragma nounroll
  for (int index = 1; index < WIDE_WORDS - 2; index++)
    rest |= words[index];
  significand = rest ? significand | 1 : significand + tie;
  return real_round(value->negative, significand, value->exponent - 64, format);
}

#endif
