// The hyperbolic functions.
#include "internal/math/exponential.h"
#include "internal/math/wide_functions.h"

enum hyperbolic { SINH, COSH, TANH };

MATH_INLINE struct estimate sinh_estimate(enum effort effort, enum hyperbolic kind, double value) {
  double size = __builtin_fabs(value), lowest = kind == COSH ? 0 : ESTIMATE_TINY;
  bool fits = effort == FULL || real_is_between(size, lowest, EXPONENT_OF_NORMAL);
  if (kind == COSH) {
    struct scaled_pair power = exponential(effort, pair_of(size));
    struct pair rising = pair_tidied(effort, power.value);
    struct pair falling = pair_divide(effort, pair_of(one_at_scale(2 * power.scale)), rising);
    return estimate_if(
        fits, estimate_of(effort, pair_add_smaller(effort, rising, falling), power.scale - 1));
  }
  // With g = e^x - 1, sinh(x) is (g + g / (g + 1)) / 2, and tanh(x / 2) is g / (g + 2).
  double factor = kind == TANH ? 2 : 1;
  struct scaled_pair growth = exponential_less_one(effort, pair_of(factor * size));
  double one = one_at_scale(growth.scale);
  struct pair result =
      pair_divide(effort, growth.value, pair_plus(effort, growth.value, factor * one));
  if (kind == SINH)
    result = pair_add_smaller(effort, growth.value, pair_scaled(result, one));
  result = pair_negated_if(real_is_negative(value), result);
  return estimate_if(fits, estimate_of(effort, result, kind == SINH ? growth.scale - 1 : 0));
}

MATH_INLINE void sinh_precisely(struct wide *desk, enum hyperbolic kind, double value) {
  const enum slot ratio = FIRST;
  wide_set(desk, RESULT, __builtin_fabs(value));
  desk[RESULT].exponent += kind == TANH;
  wide_exponential(desk, RESULT, true);
  wide_plus(desk, ratio, RESULT, kind == TANH ? 2 : 1);
  wide_divide(desk, ratio, RESULT, ratio);
  if (kind == TANH) {
    wide_copy(desk, RESULT, ratio);
  } else {
    // cosh(x) is 1 + (g - g / (g + 1)) / 2.
    wide_combine(desk, RESULT, RESULT, ratio, kind == COSH);
    desk[RESULT].exponent--;
    wide_plus(desk, RESULT, RESULT, kind == COSH);
  }
  desk[RESULT].negative = kind != COSH && real_is_negative(value);
}

MATH_APART double sinh_settle(enum real_format format, enum hyperbolic kind, double value) {
  if (real_is_nan(value))
    return REAL_NAN;
  if (real_size_is_below(value, 0x1p-60))
    return kind == COSH ? 1 : value;
  if (!real_size_is_below(value, kind == TANH ? 20 : exponent_limit(format)))
    return kind == COSH ? REAL_INFINITY
                        : __builtin_copysign(kind == TANH ? 1 : REAL_INFINITY, value);
  double result;
  if (full_estimate_decides(sinh_estimate(FULL, kind, value), format, &result))
    return result;
  struct wide desk[SLOTS];
  sinh_precisely(desk, kind, value);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_sinh(double value) {
  return ROUNDED_DOUBLE(sinh_estimate(QUICK, SINH, value), sinh_settle(AS_DOUBLE, SINH, value));
}

float cr_sinhf(float value) {
  return ROUNDED_FLOAT(sinh_estimate(ROUGH, SINH, value),
                       sinh_settle(AS_FLOAT, SINH, widened(value)));
}

double cr_cosh(double value) {
  return ROUNDED_DOUBLE(sinh_estimate(QUICK, COSH, value), sinh_settle(AS_DOUBLE, COSH, value));
}

float cr_coshf(float value) {
  return ROUNDED_FLOAT(sinh_estimate(ROUGH, COSH, value),
                       sinh_settle(AS_FLOAT, COSH, widened(value)));
}

double cr_tanh(double value) {
  return ROUNDED_DOUBLE(sinh_estimate(QUICK, TANH, value), sinh_settle(AS_DOUBLE, TANH, value));
}

float cr_tanhf(float value) {
  return ROUNDED_FLOAT(sinh_estimate(ROUGH, TANH, value),
                       sinh_settle(AS_FLOAT, TANH, widened(value)));
}
