// The binary floating-point formats, and their values as bits. Parsing does no floating-point
// arithmetic, so fused operations and flushing to zero cannot change a result.
#ifndef CGPU_INTERNAL_PARSE_FLOAT_FORMAT_H
#define CGPU_INTERNAL_PARSE_FLOAT_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

// On a GPU the library's long double is double. It must not name the type there: OpenMP device code
// gives it the host's size whatever the flags say, and for NVIDIA refuses to use it.
#if defined(__NVPTX__) || defined(__AMDGCN__)
#define LONG_DOUBLE_IS_DOUBLE 1
#else
#define LONG_DOUBLE_IS_DOUBLE 0
#endif

// A value of any format, in IEEE 754's layout: sign, exponent, and a fraction with no leading one.
#if LONG_DOUBLE_IS_DOUBLE
typedef uint64_t float_bits;
typedef double widest_float;
enum { WIDEST_PRECISION = __DBL_MANT_DIG__, WIDEST_MAX_EXPONENT = __DBL_MAX_EXP__ };
#else
typedef unsigned __int128 float_bits;
typedef long double widest_float;
enum { WIDEST_PRECISION = __LDBL_MANT_DIG__, WIDEST_MAX_EXPONENT = __LDBL_MAX_EXP__ };
#endif

struct float_format {
  // Counts the leading one.
  int precision;
  // Finite values are below 2^max_exponent.
  int max_exponent;
};

#define FORMAT_OF_FLOAT ((struct float_format){__FLT_MANT_DIG__, __FLT_MAX_EXP__})
#define FORMAT_OF_DOUBLE ((struct float_format){__DBL_MANT_DIG__, __DBL_MAX_EXP__})
#define FORMAT_OF_LONG_DOUBLE ((struct float_format){WIDEST_PRECISION, WIDEST_MAX_EXPONENT})

// Normal values are at least 2^(min_exponent - 1).
static inline int float_min_exponent(struct float_format format) {
  return 3 - format.max_exponent;
}

static inline float_bits float_infinity_bits(struct float_format format) {
  return (float_bits)(2 * format.max_exponent - 1) << (format.precision - 1);
}

static inline float_bits float_sign_bit(struct float_format format) {
  return (float_bits)format.max_exponent << format.precision;
}

// `halves` is the significand and one bit more. `inexact` tells whether any later bit is set. A tie
// goes to the even neighbour, and a carry moves into the exponent as it should.
static inline float_bits float_round(struct float_format format, float_bits halves, bool inexact,
                                     int exponent) {
  float_bits significand = halves >> 1;
  significand += halves & (significand | inexact) & 1;
  // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): no format has a precision of 0.
  return ((float_bits)(exponent - float_min_exponent(format)) << (format.precision - 1)) +
         significand;
}

static inline float float_from_bits(float_bits bits) {
  union {
    uint32_t bits;
    float value;
  } number = {(uint32_t)bits};
  return number.value;
}

static inline double double_from_bits(float_bits bits) {
  union {
    uint64_t bits;
    double value;
  } number = {(uint64_t)bits};
  return number.value;
}

static inline widest_float long_double_from_bits(float_bits bits) {
#if !LONG_DOUBLE_IS_DOUBLE && __LDBL_MANT_DIG__ == 64
  // The x87 format stores its leading one.
  float_bits head = bits >> 63;
  bool leading_one = (head & 0x7fff) != 0;
  bits = head << 64 | (float_bits)leading_one << 63 | (bits & INT64_MAX);
#endif
  union {
    float_bits bits;
    widest_float value;
  } number = {bits};
  return number.value;
}

#endif
