// Reading and changing the exponent.
#include <math.h>

#include "internal/math/real.h"

MATH_INLINE double exponent_raised(double value, long count, enum real_format format) {
  // Enough to take any number out of range.
  enum { FAR = 4000 };
  if (!real_is_ordinary(value))
    return real_canonical(value);
  int scale = count < -FAR ? -FAR : count > FAR ? FAR : (int)count;
  int exponent = real_exponent(value), highest = format == AS_FLOAT ? 127 : 1023;
  if (exponent > -1023 && exponent + scale > -highest && exponent + scale <= highest)
    return real_scaled(value, scale);
  return real_round_sum(value, 0, scale, format);
}

double ldexp(double value, int count) {
  return exponent_raised(value, count, AS_DOUBLE);
}

float ldexpf(float value, int count) {
  return real_narrow(exponent_raised(real_widen(value), count, AS_FLOAT));
}

double scalbln(double value, long count) {
  return exponent_raised(value, count, AS_DOUBLE);
}

float scalblnf(float value, long count) {
  return real_narrow(exponent_raised(real_widen(value), count, AS_FLOAT));
}

double frexp(double value, int *exponent) {
  *exponent = 0;
  if (!real_is_ordinary(value))
    return real_canonical(value);
  struct real_parts parts = real_split(value);
  *exponent = parts.exponent + 53;
  return __builtin_copysign(real_scaled(real_leading(parts), -1), value);
}

float frexpf(float value, int *exponent) {
  return real_narrow(frexp(real_widen(value), exponent));
}

int ilogb(double value) {
  if (real_is_ordinary(value))
    return real_split(value).exponent + 52;
  return real_is_infinite(value) ? __INT_MAX__ : FP_ILOGB0;
}

int ilogbf(float value) {
  return ilogb(real_widen(value));
}

long llogb(double value) {
  if (real_is_ordinary(value))
    return real_split(value).exponent + 52;
  return real_is_infinite(value) ? __LONG_MAX__ : FP_LLOGB0;
}

long llogbf(float value) {
  return llogb(real_widen(value));
}

double logb(double value) {
  if (real_is_ordinary(value))
    return real_split(value).exponent + 52;
  return real_is_zero(value) ? -REAL_INFINITY : real_canonical(__builtin_fabs(value));
}

float logbf(float value) {
  return real_narrow(logb(real_widen(value)));
}
