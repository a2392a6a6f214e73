// Takes floats and doubles apart, and puts them together. A program may make the processor treat
// subnormal numbers as zero, so all that can meet one works on integers.
#ifndef CGPU_INTERNAL_MATH_REAL_H
#define CGPU_INTERNAL_MATH_REAL_H

#include <stdbool.h>
#include <stdint.h>

#define MATH_INLINE static inline __attribute__((always_inline, unused))
// Keeps rare code out of a kernel's main path. NVIDIA gives the kernel the registers of all the
// callers in a chain together, so such a function calls only others that call nothing.
#define MATH_APART static __attribute__((noinline, cold, unused))

// The one NaN that the library computes.
#define REAL_NAN __builtin_nan("")
#define REAL_INFINITY __builtin_inf()
#define REAL_SIGN_BIT ((uint64_t)1 << 63)
#define REAL_LEADING_BIT ((uint64_t)1 << 52)
#define REAL_INFINITY_BITS ((uint64_t)0x7ff << 52)

// What a result is rounded to. It travels in a double either way.
enum real_format { AS_FLOAT, AS_DOUBLE };

// The magnitude significand * 2^exponent, where the significand has 53 bits.
struct real_parts {
  uint64_t significand;
  int exponent;
};

MATH_INLINE uint64_t real_bits(double value) {
  return __builtin_bit_cast(uint64_t, value);
}

MATH_INLINE double real_from_bits(uint64_t bits) {
  return __builtin_bit_cast(double, bits);
}

MATH_INLINE uint32_t real_float_bits(float value) {
  return __builtin_bit_cast(uint32_t, value);
}

MATH_INLINE float real_float_from_bits(uint32_t bits) {
  return __builtin_bit_cast(float, bits);
}

// A GPU has these in two registers. Shifts would be compiled to 64-bit arithmetic.
typedef uint32_t real_halves __attribute__((vector_size(8)));

// The sign, the exponent and 20 bits of the fraction.
MATH_INLINE uint32_t real_top(double value) {
  return __builtin_bit_cast(real_halves, value)[1];
}

MATH_INLINE uint32_t real_bottom(double value) {
  return __builtin_bit_cast(real_halves, value)[0];
}

MATH_INLINE double real_with_top(double value, uint32_t top) {
  return __builtin_bit_cast(double, (real_halves){real_bottom(value), top});
}

// A constant, rounded to the 21 bits that fit into an instruction. A longer one takes two more.
MATH_INLINE double real_short(double value) {
  return real_from_bits((real_bits(value) + 0x80000000) >> 32 << 32);
}

// An integer that has the order of the magnitudes, with NaNs last.
MATH_INLINE uint64_t real_size(double value) {
  return real_bits(value) & ~REAL_SIGN_BIT;
}

MATH_INLINE bool real_is_negative(double value) {
  return (int32_t)real_top(value) < 0;
}

MATH_INLINE bool real_is_zero(double value) {
  return real_size(value) == 0;
}

MATH_INLINE bool real_is_nan(double value) {
  return real_size(value) > REAL_INFINITY_BITS;
}

MATH_INLINE bool real_is_infinite(double value) {
  return real_size(value) == REAL_INFINITY_BITS;
}

MATH_INLINE bool real_is_finite(double value) {
  return real_size(value) < REAL_INFINITY_BITS;
}

// Neither zero, infinite nor a NaN.
MATH_INLINE bool real_is_ordinary(double value) {
  return real_size(value) - 1 < REAL_INFINITY_BITS - 1;
}

// Whether low <= value < high, for bounds that are not negative and have at most 21 bits.
MATH_INLINE bool real_is_between(double value, double low, double high) {
  return real_top(value) - real_top(low) < real_top(high) - real_top(low);
}

MATH_INLINE bool real_is_normal(double value) {
  return real_is_between(real_from_bits(real_size(value)), 0x1p-1022, REAL_INFINITY);
}

// For such a bound from 2^-1000 to 2^1000. Tops have the order of floats, which one instruction
// compares without their signs.
MATH_INLINE bool real_size_is_below(double value, double bound) {
  return __builtin_fabsf(real_float_from_bits(real_top(value))) <
         real_float_from_bits(real_top(bound));
}

// The low bound may also be zero.
MATH_INLINE bool real_size_is_between(double value, double low, double high) {
  return !real_size_is_below(value, low) && real_size_is_below(value, high);
}

MATH_INLINE double real_negated_if(bool condition, double value) {
  return real_with_top(value, real_top(value) ^ (uint32_t)condition << 31);
}

// NaNs differ between processors.
MATH_INLINE double real_canonical(double value) {
  return real_is_nan(value) ? REAL_NAN : value;
}

// Of a normal number.
MATH_INLINE int real_exponent(double value) {
  return (int)(real_top(value) >> 20 & 0x7ff) - 1023;
}

// value * 2^count, where both are normal.
MATH_INLINE double real_scaled(double value, int count) {
  return real_with_top(value, real_top(value) + ((uint32_t)count << 20));
}

MATH_INLINE double real_power_of_two(int exponent) {
  return real_scaled(1, exponent);
}

// Of an ordinary number. Any other gives parts that mean nothing.
MATH_INLINE struct real_parts real_split(double value) {
  uint64_t size = real_size(value);
  if (size >= REAL_LEADING_BIT)
    return (struct real_parts){size % REAL_LEADING_BIT + REAL_LEADING_BIT,
                               real_exponent(value) - 52};
  int shift = __builtin_clzll(size | 1) - 11;
  return (struct real_parts){size << shift, -1074 - shift};
}

// The significand as a number in [1, 2).
MATH_INLINE double real_leading(struct real_parts parts) {
  return real_from_bits(parts.significand + ((uint64_t)1022 << 52));
}

MATH_INLINE double real_widen(float value) {
  uint32_t bits = real_float_bits(value);
  if (bits & 0x7f800000)
    return value;
  return real_negated_if(bits >> 31, (bits & 0x7fffff) * 0x1p-149);
}

// A value below the normal floats must be one that a float can hold. Others are rounded.
MATH_INLINE float real_narrow(double value) {
  if (real_size_is_between(value, 0x1p-126, 0x1p128))
    return (float)value;
  uint32_t sign = real_top(value) & 0x80000000;
  if (real_size_is_below(value, 1))
    return real_float_from_bits(sign | (uint32_t)(__builtin_fabs(value) * 0x1p149));
  return real_float_from_bits(real_is_nan(value) ? 0x7fc00000 : sign | 0x7f800000);
}

// Rounds significand * 2^exponent to nearest. The significand is not zero. If it is not exact, it
// is odd and has at least two bits more than the format.
MATH_INLINE double real_round_in_place(bool negative, uint64_t significand, int exponent,
                                       enum real_format format) {
  int precision = format == AS_FLOAT ? 24 : 53, highest = format == AS_FLOAT ? 127 : 1023;
  int zeros = __builtin_clzll(significand), top = exponent + 63 - zeros;
  int above_lowest = top - (1 - highest);
  int kept = precision + (above_lowest < 0 ? above_lowest : 0);
  if (top > highest || kept < 0)
    return real_negated_if(negative, kept < 0 ? 0 : REAL_INFINITY);
  significand <<= zeros;
  uint64_t bits = significand >> 1 >> (63 - kept), rest = significand << kept;
  bits += (rest | (bits & 1)) > REAL_SIGN_BIT;
  bits += (uint64_t)(above_lowest < 0 ? 0 : above_lowest) << (precision - 1);
  return real_negated_if(negative, format == AS_FLOAT
                                       ? real_widen(real_float_from_bits((uint32_t)bits))
                                       : real_from_bits(bits));
}

MATH_APART double real_round(bool negative, uint64_t significand, int exponent,
                             enum real_format format) {
  return real_round_in_place(negative, significand, exponent, format);
}

// Rounds (value + rest) * 2^scale, where `value` is that sum's nearest double and is ordinary.
MATH_INLINE double real_round_sum(double value, double rest, int scale, enum real_format format) {
  struct real_parts parts = real_split(value);
  uint64_t significand = parts.significand << 3;
  if (!real_is_zero(rest))
    significand += real_is_negative(rest) == real_is_negative(value) ? 1 : -1;
  return real_round(real_is_negative(value), significand, parts.exponent - 3 + scale, format);
}

#endif
