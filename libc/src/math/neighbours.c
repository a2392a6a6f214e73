// The next number in a direction.
#include <math.h>

#include "internal/math/real.h"

// Of different numbers, the bits of the first moved one step toward the second.
MATH_INLINE uint64_t neighbour_bits(uint64_t bits, uint64_t sign, double from, double to) {
  if (real_is_zero(from))
    return (real_is_negative(to) ? sign : 0) + 1;
  return (from < to) == real_is_negative(from) ? bits - 1 : bits + 1;
}

MATH_INLINE double neighbour_double(double from, double to) {
  if (real_is_nan(from) || real_is_nan(to))
    return REAL_NAN;
  return from == to ? to : real_from_bits(neighbour_bits(real_bits(from), REAL_SIGN_BIT, from, to));
}

MATH_INLINE float neighbour_float(float from, double to) {
  double wide = real_widen(from);
  if (real_is_nan(wide) || real_is_nan(to))
    return real_narrow(REAL_NAN);
  if (wide == to)
    return real_narrow(to);
  return real_float_from_bits(
      (uint32_t)neighbour_bits(real_float_bits(from), 0x80000000, wide, to));
}

double nextafter(double from, double to) {
  return neighbour_double(from, to);
}

float nextafterf(float from, float to) {
  return neighbour_float(from, real_widen(to));
}

float __nexttowardf(float from, double to) {
  return neighbour_float(from, to);
}

double nextup(double value) {
  return neighbour_double(value, REAL_INFINITY);
}

float nextupf(float value) {
  return neighbour_float(value, REAL_INFINITY);
}

double nextdown(double value) {
  return neighbour_double(value, -REAL_INFINITY);
}

float nextdownf(float value) {
  return neighbour_float(value, -REAL_INFINITY);
}
