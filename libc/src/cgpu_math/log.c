// Logarithms.
#include "internal/math/base.h"
#include "internal/math/logarithm.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate log_estimate(enum effort effort, enum base base, double value) {
  bool fits = effort == FULL || real_is_between(value, 0x1p-1022, REAL_INFINITY);
  return estimate_if(
      fits, estimate_of(effort, base_from_natural(effort, base, logarithm(effort, value)), 0));
}

MATH_INLINE void log_precisely(struct wide *desk, enum base base) {
  wide_logarithm(desk, RESULT, false);
  wide_from_natural(desk, RESULT, base);
}

MATH_APART double log_settle(enum real_format format, enum base base, double value) {
  if (real_is_zero(value))
    return -REAL_INFINITY;
  if (real_is_nan(value) || real_is_negative(value))
    return REAL_NAN;
  if (real_is_infinite(value) || value == 1)
    return value == 1 ? 0 : value;
  struct wide desk[SLOTS];
  wide_set(desk, RESULT, value);
  double result;
  if (full_estimate_decides(log_estimate(FULL, base, value), format, &result))
    return result;
  log_precisely(desk, base);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_log(double value) {
  return ROUNDED_DOUBLE(log_estimate(QUICK, BASE_E, value), log_settle(AS_DOUBLE, BASE_E, value));
}

float cr_logf(float value) {
  return ROUNDED_FLOAT(log_estimate(ROUGH, BASE_E, value),
                       log_settle(AS_FLOAT, BASE_E, widened(value)));
}

double cr_log2(double value) {
  return ROUNDED_DOUBLE(log_estimate(QUICK, BASE_TWO, value),
                        log_settle(AS_DOUBLE, BASE_TWO, value));
}

float cr_log2f(float value) {
  return ROUNDED_FLOAT(log_estimate(ROUGH, BASE_TWO, value),
                       log_settle(AS_FLOAT, BASE_TWO, widened(value)));
}

double cr_log10(double value) {
  return ROUNDED_DOUBLE(log_estimate(QUICK, BASE_TEN, value),
                        log_settle(AS_DOUBLE, BASE_TEN, value));
}

float cr_log10f(float value) {
  return ROUNDED_FLOAT(log_estimate(ROUGH, BASE_TEN, value),
                       log_settle(AS_FLOAT, BASE_TEN, widened(value)));
}
