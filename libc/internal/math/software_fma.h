// A multiplication and an addition with one rounding, on integers.
#ifndef CGPU_INTERNAL_MATH_SOFTWARE_FMA_H
#define CGPU_INTERNAL_MATH_SOFTWARE_FMA_H

#include "real.h"

// The lowest bit of the result tells whether any was lost.
MATH_INLINE __uint128_t shift_keeping_trace(__uint128_t value, int count) {
  if (count > 127)
    return value != 0;
  return value >> count | (value >> count << count != value);
}

MATH_APART double software_fma(double left, double right, double addend, enum real_format format) {
  if (!real_is_ordinary(left) || !real_is_ordinary(right)) {
    double sum = left * right + addend;
    return real_is_ordinary(sum) ? real_round_sum(sum, 0, 0, format) : real_canonical(sum);
  }
  if (!real_is_finite(addend))
    return real_canonical(addend);
  // Both terms have some 20 zeros at the end, so bits are lost only where little can cancel.
  struct real_parts first = real_split(left), second = real_split(right);
  __uint128_t sum = (__uint128_t)first.significand * second.significand << 20;
  int exponent = first.exponent + second.exponent - 20;
  bool negative = real_is_negative(left) != real_is_negative(right);
  if (!real_is_zero(addend)) {
    struct real_parts third = real_split(addend);
    __uint128_t term = (__uint128_t)third.significand << 72;
    int gap = third.exponent - 72 - exponent;
    sum = shift_keeping_trace(sum, gap > 0 ? gap : 0);
    term = shift_keeping_trace(term, gap > 0 ? 0 : -gap);
    exponent += gap > 0 ? gap : 0;
    if (negative == real_is_negative(addend)) {
      sum += term;
    } else {
      negative ^= term > sum;
      sum = term > sum ? term - sum : sum - term;
    }
  }
  if (sum == 0)
    return 0;
  int excess = sum >> 64 ? 64 - __builtin_clzll((uint64_t)(sum >> 64)) : 0;
  return real_round(negative, (uint64_t)shift_keeping_trace(sum, excess), exponent + excess,
                    format);
}

#endif
