// The order of IEC 60559 in which every number and every NaN has a place.
#include <math.h>

#include "internal/math/real.h"

MATH_INLINE int bits_are_in_order(uint64_t left, uint64_t right, uint64_t sign) {
  return (left | right) & sign ? left >= right : left <= right;
}

int totalorder(const double *left, const double *right) {
  return bits_are_in_order(real_bits(*left), real_bits(*right), REAL_SIGN_BIT);
}

int totalorderf(const float *left, const float *right) {
  return bits_are_in_order(real_float_bits(*left), real_float_bits(*right), 0x80000000);
}

int totalordermag(const double *left, const double *right) {
  return real_size(*left) <= real_size(*right);
}

int totalordermagf(const float *left, const float *right) {
  return real_float_bits(*left) << 1 <= real_float_bits(*right) << 1;
}
