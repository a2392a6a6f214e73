// Rounds a number of any length correctly, by exact arithmetic on one large integer.
#ifndef CGPU_INTERNAL_PARSE_EXACT_FLOAT_H
#define CGPU_INTERNAL_PARSE_EXACT_FLOAT_H

#include <errno.h>

#include "float_format.h"

// Every value at which a result or its errno changes is a power of ten times an integer below
// 2^(precision + 2) * 5^(precision + max_exponent). Once the leading digits make a larger integer
// than that, it matters only whether the rest are all zero. 7/3 is just above log2(5).
#define EXACT_DIGIT_WORDS(precision, max_exponent)                                                 \
  (((precision) + 2 + ((precision) + (max_exponent)) * 7 / 3) / 32 + 2)

// exact_divide_by_fives needs up to 0.7 * precision + 83 bits more than that bound.
enum {
  EXACT_SPARE_WORDS = 6,
  EXACT_FLOAT_WORDS = EXACT_DIGIT_WORDS(__FLT_MANT_DIG__, __FLT_MAX_EXP__) + EXACT_SPARE_WORDS,
  EXACT_DOUBLE_WORDS = EXACT_DIGIT_WORDS(__DBL_MANT_DIG__, __DBL_MAX_EXP__) + EXACT_SPARE_WORDS,
  EXACT_LONG_DOUBLE_WORDS =
      EXACT_DIGIT_WORDS(WIDEST_PRECISION, WIDEST_MAX_EXPONENT) + EXACT_SPARE_WORDS,
};

// The largest power of five in a word.
enum { EXACT_FIVES_PER_WORD = 13, EXACT_WORD_OF_FIVES = 1220703125 };

struct exact_number {
  // Lowest first. The highest is never zero.
  uint32_t *words;
  int length;
  // Whether the true number is more than the words, though by less than one.
  bool inexact;
};

// Multiplies by `scale` and adds `digits`.
static inline void exact_append(struct exact_number *number, uint32_t scale, uint32_t digits) {
  uint32_t *words = number->words;
  int length = number->length;
  uint32_t carry = digits;
#pragma clang loop unroll(disable)
  for (int index = 0; index < length; index++) {
    uint64_t product = (uint64_t)words[index] * scale + carry;
    words[index] = (uint32_t)product;
    carry = (uint32_t)(product >> 32);
  }
  if (carry != 0) {
    words[length] = carry;
    number->length = length + 1;
  }
}

static inline int exact_bit_count(const struct exact_number *number) {
  return 32 * number->length - __builtin_clz(number->words[number->length - 1]);
}

static inline void exact_multiply_by_fives(struct exact_number *number, int fives) {
  while (fives > 0) {
    uint32_t scale = 1;
#pragma clang loop unroll(disable)
    for (; fives > 0 && scale != EXACT_WORD_OF_FIVES; fives--)
      scale *= 5;
    exact_append(number, scale, 0);
  }
}

// Divides `divisions` times by a word of fives, after shifting up by enough whole words to leave a
// quotient of more than `precision` bits. Returns that shift in bits. The divisor is a constant, so
// the compiler multiplies instead.
static inline int exact_divide_by_fives(struct exact_number *number, int divisions, int precision) {
  uint32_t *words = number->words;
  // 30.19 is just above log2(5^13).
  int missing_bits = divisions * 3019 / 100 + precision + 2 - exact_bit_count(number);
  int shift = missing_bits > 0 ? (missing_bits + 31) / 32 : 0;
  int length = number->length + shift;
#pragma clang loop unroll(disable)
  for (int index = length - 1; index >= 0; index--)
    words[index] = index >= shift ? words[index - shift] : 0;

  for (; divisions > 0; divisions--) {
    uint32_t remainder = 0;
#pragma clang loop unroll(disable)
    for (int index = length - 1; index >= 0; index--) {
      uint64_t part = (uint64_t)remainder << 32 | words[index];
      words[index] = (uint32_t)(part / EXACT_WORD_OF_FIVES);
      remainder = (uint32_t)(part % EXACT_WORD_OF_FIVES);
    }
    number->inexact |= remainder != 0;
    length -= words[length - 1] == 0;
  }
  number->length = length;
  return 32 * shift;
}

// The highest `count` bits. The number must have that many, unless it is exact.
static inline float_bits exact_leading_bits(struct exact_number *number, int count) {
  float_bits leading = 0;
  int place = count - exact_bit_count(number);
#pragma clang loop unroll(disable)
  for (int index = 0; index < number->length; index++, place += 32) {
    uint32_t word = number->words[index];
    if (place >= 0) {
      leading |= (float_bits)word << place;
    } else {
      uint64_t split = place > -32 ? (uint64_t)word << (32 + place) : word;
      leading |= split >> 32;
      number->inexact |= (uint32_t)split != 0;
    }
  }
  return leading;
}

// Rounds a number that is at least 2^(exponent - 1) and below 2^exponent. As on x86, it underflows
// if it is inexact, and would be below the normal range even when rounded to full precision.
static inline float_bits exact_round(struct exact_number *number, int exponent,
                                     struct float_format format) {
  int width = format.precision + 1;
  float_bits halves = exact_leading_bits(number, width);
  int lost = float_min_exponent(format) - exponent;
  if (lost > 0) {
    bool tiny = lost > 1 || halves + 1 != (float_bits)1 << width;
    float_bits kept = lost < width ? halves >> lost : 0;
    number->inexact |= kept == 0 || kept << lost != halves;
    if (tiny && (number->inexact || (kept & 1)))
      errno = ERANGE;
    halves = kept;
    exponent += lost;
  }
  float_bits bits = float_round(format, halves, number->inexact, exponent);
  if (exponent <= format.max_exponent && bits != float_infinity_bits(format))
    return bits;
  errno = ERANGE;
  return float_infinity_bits(format);
}

// Rounds number * 2^twos * 5^fives, and uses the number up. `fives` is zero or equal to `twos`, and
// neither is beyond a million either way.
static inline float_bits exact_to_float(struct exact_number *number, int twos, int fives,
                                        struct float_format format) {
  if (number->length == 0)
    return 0;
  // 152170 / 2^16 is log2(5) to six places. Beyond the format's range, that is accurate enough.
  int exponent = exact_bit_count(number) + twos + (int)((int64_t)fives * 152170 >> 16);
  if (exponent >= float_min_exponent(format) - format.precision - 3 &&
      exponent <= format.max_exponent + 2) {
    int divisions = fives < 0 ? (EXACT_FIVES_PER_WORD - 1 - fives) / EXACT_FIVES_PER_WORD : 0;
    exact_multiply_by_fives(number, fives + divisions * EXACT_FIVES_PER_WORD);
    twos -= exact_divide_by_fives(number, divisions, format.precision);
    exponent = exact_bit_count(number) + twos;
  }
  return exact_round(number, exponent, format);
}

#endif
