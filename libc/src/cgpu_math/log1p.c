// Logarithms of 1 plus a number.
#include "internal/math/base.h"
#include "internal/math/logarithm.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate log1p_estimate(enum effort effort, enum base base, double value) {
  if (effort == FULL && real_size_is_below(value, ESTIMATE_TINY))
    return estimate_of_line(base_from_natural(FULL, base, pair_of(1)), value);
  double limit = real_is_negative(value) ? 1 : ESTIMATE_HUGE;
  bool fits = effort == FULL || real_size_is_between(value, ESTIMATE_TINY, limit);
  struct pair natural = logarithm_of_one_plus(effort, pair_of(value));
  return estimate_if(fits, estimate_of(effort, base_from_natural(effort, base, natural), 0));
}

MATH_INLINE void log1p_precisely(struct wide *desk, enum base base, double value) {
  wide_set(desk, RESULT, value);
  wide_logarithm(desk, RESULT, true);
  wide_from_natural(desk, RESULT, base);
}

MATH_APART double log1p_settle(enum real_format format, enum base base, double value) {
  if (value <= -1)
    return value == -1 ? -REAL_INFINITY : REAL_NAN;
  if (!real_is_ordinary(value))
    return real_canonical(value);
  double result;
  if (full_estimate_decides(log1p_estimate(FULL, base, value), format, &result))
    return result;
  struct wide desk[SLOTS];
  log1p_precisely(desk, base, value);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_log1p(double value) {
  return ROUNDED_DOUBLE(log1p_estimate(QUICK, BASE_E, value),
                        log1p_settle(AS_DOUBLE, BASE_E, value));
}

float cr_log1pf(float value) {
  return ROUNDED_FLOAT(log1p_estimate(ROUGH, BASE_E, value),
                       log1p_settle(AS_FLOAT, BASE_E, widened(value)));
}

double cr_log2p1(double value) {
  return ROUNDED_DOUBLE(log1p_estimate(QUICK, BASE_TWO, value),
                        log1p_settle(AS_DOUBLE, BASE_TWO, value));
}

float cr_log2p1f(float value) {
  return ROUNDED_FLOAT(log1p_estimate(ROUGH, BASE_TWO, value),
                       log1p_settle(AS_FLOAT, BASE_TWO, widened(value)));
}

double cr_log10p1(double value) {
  return ROUNDED_DOUBLE(log1p_estimate(QUICK, BASE_TEN, value),
                        log1p_settle(AS_DOUBLE, BASE_TEN, value));
}

float cr_log10p1f(float value) {
  return ROUNDED_FLOAT(log1p_estimate(ROUGH, BASE_TEN, value),
                       log1p_settle(AS_FLOAT, BASE_TEN, widened(value)));
}
