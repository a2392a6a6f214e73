// Payne and Hanek's reduction of an angle, which skips the bits of 1 / (2 pi) that give whole
// turns.
#ifndef CGPU_INTERNAL_MATH_TURNS_H
#define CGPU_INTERNAL_MATH_TURNS_H

#include "real.h"
#include "tables.h"

// Below this, an angle needs no reduction.
#define SMALL_ANGLE 0x1p-8

// Writes the fraction of a turn that is left of the angle's magnitude, with the highest word first.
// The last 34 bits are not reliable. No double is within 2^-64 of a quarter turn.
MATH_APART void turns_in(double radians, uint32_t *fraction, int count) {
  struct real_parts parts = real_split(radians);
  const uint32_t *words = TURNS_IN_A_RADIAN + 2 + (parts.exponent >> 5);
  int shift = parts.exponent & 31;
  uint64_t upper = parts.significand >> (32 - shift), carry = 0;
  uint32_t digits[3] = {(uint32_t)(parts.significand << shift), (uint32_t)upper,
                        (uint32_t)(upper >> 32)};
#pragma nounroll
  for (int column = count - 1; column >= 0; column--) {
    uint64_t sum = (uint32_t)carry;
    carry >>= 32;
#pragma unroll
    for (int digit = 0; digit < 3; digit++) {
      sum += (uint64_t)digits[digit] * words[column + digit];
      carry += sum >> 32;
      sum = (uint32_t)sum;
    }
    fraction[column] = (uint32_t)sum;
  }
}

#endif
