// Arithmetic with 256 bits, for the few arguments that no pair decides. It is written to need few
// registers: the numbers lie in one array, the desk, and are named by their slots in it. Results
// are truncated, and may take the place of an operand.
#ifndef CGPU_INTERNAL_MATH_WIDE_H
#define CGPU_INTERNAL_MATH_WIDE_H

#include "numbers.h"
#include "pair.h"

// A function may change the slots of its own group, and those of the later groups.
enum slot {
  // For the formula of a family of functions.
  RESULT,
  FIRST,
  SECOND,
  THIRD,
  // For the elementary functions.
  OTHER,
  // For series, roots and quotients.
  INNER,
  INNERMOST,
  // For a number that is used at once.
  OPERAND,
  SLOTS,
};

MATH_INLINE bool wide_is_zero(const struct wide *value) {
  return value->words[WIDE_WORDS - 1] == 0;
}

// The magnitude without its exponent, to about 53 bits.
MATH_INLINE double wide_fraction(const struct wide *value) {
  return value->words[WIDE_WORDS - 1] * 0x1p-32 + value->words[WIDE_WORDS - 2] * 0x1p-64;
}

// To about 53 bits, or exactly if it was set from a double. It is in the range of the normal ones.
MATH_INLINE double wide_double(const struct wide *value) {
  return real_negated_if(value->negative, real_scaled(wide_fraction(value), value->exponent));
}

// Copies words from bit `position` up, out of an integer that has zeros on both sides.
MATH_INLINE void wide_window(uint32_t *to, int wanted, const uint32_t *words, unsigned count,
                             int position) {
  unsigned from = (unsigned)(position >> 5);
  uint32_t lower = from < count ? words[from] : 0;
#pragma nounroll
  for (uint32_t *end = to + wanted; to != end; to++) {
    uint32_t upper = ++from < count ? words[from] : 0;
    *to = (uint32_t)(((uint64_t)upper << 32 | lower) >> (position & 31));
    lower = upper;
  }
}

// Sets the magnitude to an integer of `count` words, times 2^result->exponent.
MATH_INLINE void wide_pack(struct wide *result, const uint32_t *words, int count) {
  int used = count;
#pragma nounroll
  while (used > 1 && words[used - 1] == 0)
    used--;
  uint32_t top = words[used - 1];
  int length = 32 * used - __builtin_clz(top | 1);
  // Zero is lower than every other number.
  result->exponent = top == 0 ? -(1 << 24) : result->exponent + length;
  wide_window(result->words, WIDE_WORDS, words, count, length - WIDE_BITS);
}

MATH_APART void wide_set(struct wide *desk, enum slot result, double value) {
  struct real_parts parts =
      real_is_zero(value) ? (struct real_parts){0, -(1 << 24)} : real_split(value);
  uint64_t top = parts.significand << 11;
#pragma nounroll
  for (int index = 0; index < WIDE_WORDS - 2; index++)
    desk[result].words[index] = 0;
  desk[result].words[WIDE_WORDS - 2] = (uint32_t)top;
  desk[result].words[WIDE_WORDS - 1] = (uint32_t)(top >> 32);
  desk[result].exponent = parts.exponent + 53;
  desk[result].negative = real_is_negative(value);
}

MATH_INLINE void wide_assign(struct wide *result, const struct wide *value) {
  wide_window(result->words, WIDE_WORDS, value->words, WIDE_WORDS, 0);
  result->exponent = value->exponent;
  result->negative = value->negative;
}

MATH_APART void wide_copy(struct wide *desk, enum slot result, enum slot value) {
  wide_assign(&desk[result], &desk[value]);
}

MATH_APART void wide_load(struct wide *desk, const struct wide *constant) {
  wide_assign(&desk[OPERAND], constant);
}

MATH_INLINE enum slot wide_constant(struct wide *desk, const struct wide *constant) {
  wide_load(desk, constant);
  return OPERAND;
}

MATH_INLINE enum slot wide_number(struct wide *desk, double value) {
  wide_set(desk, OPERAND, value);
  return OPERAND;
}

MATH_APART void wide_combine(struct wide *desk, enum slot result, enum slot left, enum slot right,
                             bool subtracts) {
  enum { WORDS = WIDE_WORDS + 2 };
  // Of the two more words, one is below the greater operand and one above.
  int top = desk[left].exponent > desk[right].exponent ? desk[left].exponent : desk[right].exponent;
  uint32_t sum[WORDS], term[WORDS];
  wide_window(sum, WORDS, desk[left].words, WIDE_WORDS, top - 32 - desk[left].exponent);
  wide_window(term, WORDS, desk[right].words, WIDE_WORDS, top - 32 - desk[right].exponent);
  bool opposed = desk[left].negative != (desk[right].negative != subtracts);
  desk[result].negative = desk[left].negative;
  desk[result].exponent = top - 32 - WIDE_BITS;
  uint64_t carry = opposed;
#pragma nounroll
  for (int index = 0; index < WORDS; index++) {
    carry += (uint64_t)sum[index] + (opposed ? ~term[index] : term[index]);
    sum[index] = (uint32_t)carry;
    carry >>= 32;
  }
  if (opposed && carry == 0) {
    desk[result].negative ^= 1;
    carry = 1;
#pragma nounroll
    for (int index = 0; index < WORDS; index++) {
      carry += ~sum[index];
      sum[index] = (uint32_t)carry;
      carry >>= 32;
    }
  }
  wide_pack(&desk[result], sum, WORDS);
}

MATH_APART void wide_multiply(struct wide *desk, enum slot result, enum slot left,
                              enum slot right) {
  uint32_t product[2 * WIDE_WORDS];
  desk[result].exponent = desk[left].exponent + desk[right].exponent - 2 * WIDE_BITS;
  desk[result].negative = desk[left].negative != desk[right].negative;
#pragma nounroll
  for (int row = 0; row < WIDE_WORDS; row++) {
    uint64_t carry = 0;
#pragma nounroll
    for (int column = 0; column < WIDE_WORDS; column++) {
      carry += (uint64_t)desk[left].words[row] * desk[right].words[column];
      carry += row > 0 ? product[row + column] : 0;
      product[row + column] = (uint32_t)carry;
      carry >>= 32;
    }
    product[row + WIDE_WORDS] = (uint32_t)carry;
  }
  wide_pack(&desk[result], product, 2 * WIDE_WORDS);
}

// The divisor is below 2^16.
MATH_APART void wide_over(struct wide *desk, enum slot result, enum slot dividend,
                          uint32_t divisor) {
  uint32_t quotient[WIDE_WORDS + 1], rest = 0;
  desk[result].exponent = desk[dividend].exponent - WIDE_BITS - 32;
  desk[result].negative = desk[dividend].negative;
  wide_window(quotient, WIDE_WORDS + 1, desk[dividend].words, WIDE_WORDS, -32);
  // Half a word at a time, from the top.
#pragma nounroll
  for (int half = 2 * WIDE_WORDS + 1; half >= 0; half--) {
    uint32_t *word = &quotient[half >> 1], part = rest << 16 | *word >> 16;
    *word = *word << 16 | part / divisor;
    rest = part % divisor;
  }
  wide_pack(&desk[result], quotient, WIDE_WORDS + 1);
}

MATH_INLINE void wide_add(struct wide *desk, enum slot result, enum slot left, enum slot right) {
  wide_combine(desk, result, left, right, false);
}

MATH_INLINE void wide_subtract(struct wide *desk, enum slot result, enum slot left,
                               enum slot right) {
  wide_combine(desk, result, left, right, true);
}

MATH_INLINE void wide_plus(struct wide *desk, enum slot result, enum slot left, double right) {
  wide_add(desk, result, left, wide_number(desk, right));
}

MATH_INLINE void wide_times(struct wide *desk, enum slot result, enum slot left, double right) {
  wide_multiply(desk, result, left, wide_number(desk, right));
}

// On which side of a tie the true magnitude lies, if it is too close for a wide number to show.
enum tie { TIE_IS_ABOVE = -1, TIE_IS_EXACT = 0, TIE_IS_BELOW = 1 };

// Of the result, which is not zero. The lowest word holds the errors of the computation. It is
// rounded away first, so that a result which is exactly a tie is seen to be one.
MATH_APART double wide_round(const struct wide *desk, enum real_format format, enum tie tie) {
  const uint32_t *words = desk[RESULT].words;
  uint32_t carry = words[0] >> 31, rest = 0;
#pragma nounroll
  for (int index = 1; index < WIDE_WORDS - 2; index++) {
    rest |= words[index] + carry;
    carry &= rest == 0;
  }
  // Two bits make room for the carry.
  uint64_t top = (uint64_t)words[WIDE_WORDS - 1] << 32 | words[WIDE_WORDS - 2];
  uint64_t lowest = (top & 3) + carry, significand = (top >> 2) + (lowest >> 2);
  significand = rest || lowest & 3 || significand & 1 ? significand | 1 : significand + tie;
  return real_round_in_place(desk[RESULT].negative, significand, desk[RESULT].exponent - 62,
                             format);
}

#endif
