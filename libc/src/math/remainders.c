// The remainder of a division, which is always exact.
#include <math.h>

#include "internal/gpu/floating.h"

struct leftover {
  double value;
  // The lowest bits of the quotient's magnitude.
  uint32_t quotient;
};

// Long division of the significands, with digits so short that a product finds each to within one.
MATH_APART struct leftover leftover_of(double dividend, double divisor, bool to_nearest) {
  enum { DIGIT_BITS = 48 };
  if (!real_is_finite(dividend) || real_is_nan(divisor) || real_is_zero(divisor))
    return (struct leftover){REAL_NAN, 0};
  if (real_is_zero(dividend) || real_is_infinite(divisor))
    return (struct leftover){dividend, 0};
  struct real_parts top = real_split(dividend), bottom = real_split(divisor);
  int gap = top.exponent - bottom.exponent;
  if (gap < -1)
    return (struct leftover){dividend, 0};
  double rest = real_leading(top), unit = real_leading(bottom), reciprocal = 1 / unit;
  uint64_t quotient = 0;
  if (gap < 0) {
    rest = real_scaled(rest, -1);
    gap = 0;
  }
  do {
    int step = gap < DIGIT_BITS ? gap : DIGIT_BITS;
    rest *= real_power_of_two(step);
    double digit = gpu_nearest_integer(rest * reciprocal);
    rest = gpu_fused(-digit, unit, rest);
    quotient = (quotient << step) + (uint64_t)(int64_t)digit;
    gap -= step;
  } while (gap > 0);
  if (rest < 0) {
    rest += unit;
    quotient--;
  }
  if (to_nearest && (2 * rest > unit || (2 * rest == unit && quotient % 2))) {
    rest -= unit;
    quotient++;
  }
  rest = rest == 0 ? 0 : real_round_sum(rest, 0, bottom.exponent + 52, AS_DOUBLE);
  return (struct leftover){real_negated_if(real_is_negative(dividend), rest), (uint32_t)quotient};
}

double fmod(double dividend, double divisor) {
  return leftover_of(dividend, divisor, false).value;
}

float fmodf(float dividend, float divisor) {
  return real_narrow(leftover_of(real_widen(dividend), real_widen(divisor), false).value);
}

double remainder(double dividend, double divisor) {
  return leftover_of(dividend, divisor, true).value;
}

float remainderf(float dividend, float divisor) {
  return real_narrow(leftover_of(real_widen(dividend), real_widen(divisor), true).value);
}

double remquo(double dividend, double divisor, int *quotient) {
  struct leftover leftover = leftover_of(dividend, divisor, true);
  int size = (int)(leftover.quotient & __INT_MAX__);
  *quotient = real_is_negative(dividend) == real_is_negative(divisor) ? size : -size;
  return leftover.value;
}

float remquof(float dividend, float divisor, int *quotient) {
  return real_narrow(remquo(real_widen(dividend), real_widen(divisor), quotient));
}
