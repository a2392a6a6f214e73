// Rounding to an integer.
#include <math.h>

#include "internal/gpu/floating.h"

MATH_INLINE double whole_toward(double value, int direction) {
  double nearest = gpu_nearest_integer(value), whole = nearest;
  if (direction == FP_INT_TOWARDZERO)
    direction = real_is_negative(value) ? FP_INT_UPWARD : FP_INT_DOWNWARD;
  if (direction == FP_INT_UPWARD && nearest < value)
    whole = nearest + 1;
  if (direction == FP_INT_DOWNWARD && nearest > value)
    whole = nearest - 1;
  if (direction == FP_INT_TONEARESTFROMZERO && __builtin_fabs(value - nearest) == 0.5)
    whole = value + __builtin_copysign(0.5, value);
  return real_canonical(__builtin_copysign(whole, value));
}

MATH_INLINE float whole_float_toward(float value, int direction) {
  return real_narrow(whole_toward(real_widen(value), direction));
}

// Processors differ on what does not fit. Here it gives the lowest number.
MATH_INLINE long whole_as_long(double value, int direction) {
  return real_size_is_below(value, 0x1p63) ? (long)whole_toward(value, direction)
                                           : -__LONG_MAX__ - 1;
}

MATH_APART double whole_of_width(double value, int direction, unsigned width, bool is_signed) {
  if (width == 0 || !real_is_finite(value))
    return REAL_NAN;
  double whole = whole_toward(value, direction);
  unsigned digits = width - is_signed;
  double limit = digits > 1023 ? REAL_INFINITY : real_power_of_two((int)digits);
  return whole < limit && whole >= (is_signed ? -limit : 0) ? whole : REAL_NAN;
}

double ceil(double value) {
  return whole_toward(value, FP_INT_UPWARD);
}

float ceilf(float value) {
  return whole_float_toward(value, FP_INT_UPWARD);
}

double floor(double value) {
  return whole_toward(value, FP_INT_DOWNWARD);
}

float floorf(float value) {
  return whole_float_toward(value, FP_INT_DOWNWARD);
}

double trunc(double value) {
  return whole_toward(value, FP_INT_TOWARDZERO);
}

float truncf(float value) {
  return whole_float_toward(value, FP_INT_TOWARDZERO);
}

double round(double value) {
  return whole_toward(value, FP_INT_TONEARESTFROMZERO);
}

float roundf(float value) {
  return whole_float_toward(value, FP_INT_TONEARESTFROMZERO);
}

double rint(double value) {
  return whole_toward(value, FP_INT_TONEAREST);
}

float rintf(float value) {
  return whole_float_toward(value, FP_INT_TONEAREST);
}

long lrint(double value) {
  return whole_as_long(value, FP_INT_TONEAREST);
}

long lrintf(float value) {
  return whole_as_long(value, FP_INT_TONEAREST);
}

long lround(double value) {
  return whole_as_long(value, FP_INT_TONEARESTFROMZERO);
}

long lroundf(float value) {
  return whole_as_long(value, FP_INT_TONEARESTFROMZERO);
}

double fromfp(double value, int direction, unsigned width) {
  return whole_of_width(value, direction, width, true);
}

float fromfpf(float value, int direction, unsigned width) {
  return real_narrow(whole_of_width(real_widen(value), direction, width, true));
}

double ufromfp(double value, int direction, unsigned width) {
  return whole_of_width(value, direction, width, false);
}

float ufromfpf(float value, int direction, unsigned width) {
  return real_narrow(whole_of_width(real_widen(value), direction, width, false));
}

double modf(double value, double *whole) {
  *whole = whole_toward(value, FP_INT_TOWARDZERO);
  return real_canonical(__builtin_copysign(real_is_infinite(value) ? 0 : value - *whole, value));
}

float modff(float value, float *whole) {
  double wide_whole, fraction = modf(real_widen(value), &wide_whole);
  *whole = real_narrow(wide_whole);
  return real_narrow(fraction);
}
