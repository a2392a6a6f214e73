// The greater or the lesser of two numbers.
#include <math.h>

#include "internal/math/real.h"

enum extreme { LESSER = 0, GREATER = 1, BY_MAGNITUDE = 2, IGNORING_NAN = 4 };

// For the bits of a float or a double. -0 is less than +0.
MATH_INLINE uint64_t extreme_bits(uint64_t left, uint64_t right, uint64_t sign, uint64_t infinity,
                                  int choice) {
  uint64_t left_size = left & (sign - 1), right_size = right & (sign - 1);
  bool left_is_nan = left_size > infinity, right_is_nan = right_size > infinity;
  if (choice & IGNORING_NAN ? left_is_nan && right_is_nan : left_is_nan || right_is_nan)
    return infinity | infinity >> 1;
  if (left_is_nan || right_is_nan)
    return left_is_nan ? right : left;
  bool left_is_greater = (left | right) & sign ? left < right : left > right;
  if (choice & BY_MAGNITUDE && left_size != right_size)
    left_is_greater = left_size > right_size;
  return left_is_greater == (choice & GREATER) ? left : right;
}

MATH_INLINE double extreme_double(double left, double right, int choice) {
  return real_from_bits(
      extreme_bits(real_bits(left), real_bits(right), REAL_SIGN_BIT, REAL_INFINITY_BITS, choice));
}

MATH_INLINE float extreme_float(float left, float right, int choice) {
  return real_float_from_bits((uint32_t)extreme_bits(real_float_bits(left), real_float_bits(right),
                                                     0x80000000, 0x7f800000, choice));
}

double fmaximum(double left, double right) {
  return extreme_double(left, right, GREATER);
}

float fmaximumf(float left, float right) {
  return extreme_float(left, right, GREATER);
}

double fminimum(double left, double right) {
  return extreme_double(left, right, LESSER);
}

float fminimumf(float left, float right) {
  return extreme_float(left, right, LESSER);
}

double fmaximum_mag(double left, double right) {
  return extreme_double(left, right, GREATER | BY_MAGNITUDE);
}

float fmaximum_magf(float left, float right) {
  return extreme_float(left, right, GREATER | BY_MAGNITUDE);
}

double fminimum_mag(double left, double right) {
  return extreme_double(left, right, LESSER | BY_MAGNITUDE);
}

float fminimum_magf(float left, float right) {
  return extreme_float(left, right, LESSER | BY_MAGNITUDE);
}

double fmaximum_num(double left, double right) {
  return extreme_double(left, right, GREATER | IGNORING_NAN);
}

float fmaximum_numf(float left, float right) {
  return extreme_float(left, right, GREATER | IGNORING_NAN);
}

double fminimum_num(double left, double right) {
  return extreme_double(left, right, LESSER | IGNORING_NAN);
}

float fminimum_numf(float left, float right) {
  return extreme_float(left, right, LESSER | IGNORING_NAN);
}

double fmaximum_mag_num(double left, double right) {
  return extreme_double(left, right, GREATER | BY_MAGNITUDE | IGNORING_NAN);
}

float fmaximum_mag_numf(float left, float right) {
  return extreme_float(left, right, GREATER | BY_MAGNITUDE | IGNORING_NAN);
}

double fminimum_mag_num(double left, double right) {
  return extreme_double(left, right, LESSER | BY_MAGNITUDE | IGNORING_NAN);
}

float fminimum_mag_numf(float left, float right) {
  return extreme_float(left, right, LESSER | BY_MAGNITUDE | IGNORING_NAN);
}
