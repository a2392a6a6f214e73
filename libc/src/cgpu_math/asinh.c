// The inverse hyperbolic functions. Each is log(1 + excess), with an excess in which nothing
// cancels.
#include "internal/math/logarithm.h"
#include "internal/math/wide_functions.h"

enum area { ASINH, ACOSH, ATANH };

MATH_INLINE struct pair area_excess(enum effort effort, enum area kind, double size) {
  if (kind == ATANH)
    return pair_divide(effort, pair_of(2 * size), pair_ordered_sum(effort, 1, -size));
  struct pair square = pair_product(effort, size, size);
  struct pair root = pair_root(effort, pair_plus(effort, square, kind == ASINH ? 1 : -1));
  if (kind == ACOSH)
    return pair_add_smaller(effort, root, pair_ordered_sum(effort, size, -1));
  struct pair quotient = pair_divide(effort, square, pair_add_smaller(effort, root, pair_of(1)));
  return pair_add_smaller(effort, pair_of(size), quotient);
}

MATH_INLINE struct estimate asinh_estimate(enum effort effort, enum area kind, double value) {
  double size = __builtin_fabs(value), limit = kind == ATANH ? 1 : 0x1p200;
  bool is_moderate = real_is_between(size, ESTIMATE_TINY, limit) && (kind != ACOSH || value > 1);
  bool fits = effort == FULL || is_moderate;
  struct pair area = effort != FULL || is_moderate
                         ? logarithm_of_one_plus(effort, area_excess(effort, kind, size))
                         : pair_add_smaller(effort, logarithm(effort, size), PAIR_LOG_TWO);
  return estimate_if(
      fits, estimate_of(effort, pair_negated_if(real_is_negative(value), area), -(kind == ATANH)));
}

MATH_INLINE void asinh_precisely(struct wide *desk, enum area kind, double value) {
  const enum slot other = FIRST;
  double size = __builtin_fabs(value);
  wide_set(desk, RESULT, size);
  if (kind == ATANH) {
    wide_plus(desk, other, RESULT, -1);
    wide_times(desk, other, other, -0.5);
    wide_divide(desk, RESULT, RESULT, other);
  } else {
    wide_multiply(desk, RESULT, RESULT, RESULT);
    wide_plus(desk, other, RESULT, kind == ASINH ? 1 : -1);
    wide_root(desk, other);
    wide_plus(desk, other, other, kind == ASINH ? 1 : -1);
    if (kind == ASINH)
      wide_divide(desk, other, RESULT, other);
    wide_plus(desk, RESULT, other, size);
  }
  wide_logarithm(desk, RESULT, true);
  desk[RESULT].exponent -= kind == ATANH;
  desk[RESULT].negative = real_is_negative(value);
}

MATH_APART double asinh_settle(enum real_format format, enum area kind, double value) {
  if (kind == ACOSH && value <= 1)
    return value == 1 ? 0 : REAL_NAN;
  if (kind == ATANH && !real_size_is_below(value, 1))
    return __builtin_fabs(value) == 1 ? __builtin_copysign(REAL_INFINITY, value) : REAL_NAN;
  if (real_size_is_below(value, 0x1p-60) || !real_is_finite(value))
    return real_canonical(value);
  double result;
  if (full_estimate_decides(asinh_estimate(FULL, kind, value), format, &result))
    return result;
  struct wide desk[SLOTS];
  asinh_precisely(desk, kind, value);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_asinh(double value) {
  return ROUNDED_DOUBLE(asinh_estimate(QUICK, ASINH, value), asinh_settle(AS_DOUBLE, ASINH, value));
}

float cr_asinhf(float value) {
  return ROUNDED_FLOAT(asinh_estimate(ROUGH, ASINH, value),
                       asinh_settle(AS_FLOAT, ASINH, widened(value)));
}

double cr_acosh(double value) {
  return ROUNDED_DOUBLE(asinh_estimate(QUICK, ACOSH, value), asinh_settle(AS_DOUBLE, ACOSH, value));
}

float cr_acoshf(float value) {
  return ROUNDED_FLOAT(asinh_estimate(ROUGH, ACOSH, value),
                       asinh_settle(AS_FLOAT, ACOSH, widened(value)));
}

double cr_atanh(double value) {
  return ROUNDED_DOUBLE(asinh_estimate(QUICK, ATANH, value), asinh_settle(AS_DOUBLE, ATANH, value));
}

float cr_atanhf(float value) {
  return ROUNDED_FLOAT(asinh_estimate(ROUGH, ATANH, value),
                       asinh_settle(AS_FLOAT, ATANH, widened(value)));
}
