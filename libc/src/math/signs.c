// Changes of the sign.
#include <math.h>

#include "internal/math/real.h"

double fabs(double value) {
  return __builtin_fabs(value);
}

// NVIDIA's instruction may flush a subnormal number.
float fabsf(float value) {
  return real_float_from_bits(real_float_bits(value) & 0x7fffffff);
}

double copysign(double value, double sign) {
  return __builtin_copysign(value, sign);
}

float copysignf(float value, float sign) {
  return real_float_from_bits((real_float_bits(value) & 0x7fffffff) |
                              (real_float_bits(sign) & 0x80000000));
}
