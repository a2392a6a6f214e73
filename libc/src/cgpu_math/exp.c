// e, 2 and 10 to a power.
#include "internal/math/base.h"
#include "internal/math/exponential.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate exp_estimate(enum effort effort, enum base base, double value) {
  struct pair exponent = base_to_natural(effort, base, value);
  bool fits = effort == FULL || real_size_is_below(exponent.high, EXPONENT_OF_NORMAL);
  struct scaled_pair power = exponential(effort, exponent);
  double error = effort == QUICK ? QUICK_EXPONENTIAL_ERROR : usual_error(effort);
  return (struct estimate){power.value, power.scale, error, fits};
}

MATH_INLINE void exp_precisely(struct wide *desk, enum base base) {
  wide_to_natural(desk, RESULT, base);
  wide_exponential(desk, RESULT, false);
}

MATH_APART double exp_settle(enum real_format format, enum base base, double value) {
  if (real_is_nan(value))
    return REAL_NAN;
  if (!real_size_is_below(base_to_natural(ROUGH, base, value).high, exponent_limit(format)))
    return real_is_negative(value) ? 0 : REAL_INFINITY;
  struct wide desk[SLOTS];
  wide_set(desk, RESULT, value);
  double result;
  if (full_estimate_decides(exp_estimate(FULL, base, value), format, &result))
    return result;
  exp_precisely(desk, base);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_exp(double value) {
  return ROUNDED_DOUBLE(exp_estimate(QUICK, BASE_E, value), exp_settle(AS_DOUBLE, BASE_E, value));
}

float cr_expf(float value) {
  return ROUNDED_FLOAT(exp_estimate(ROUGH, BASE_E, value),
                       exp_settle(AS_FLOAT, BASE_E, widened(value)));
}

double cr_exp2(double value) {
  return ROUNDED_DOUBLE(exp_estimate(QUICK, BASE_TWO, value),
                        exp_settle(AS_DOUBLE, BASE_TWO, value));
}

float cr_exp2f(float value) {
  return ROUNDED_FLOAT(exp_estimate(ROUGH, BASE_TWO, value),
                       exp_settle(AS_FLOAT, BASE_TWO, widened(value)));
}

double cr_exp10(double value) {
  return ROUNDED_DOUBLE(exp_estimate(QUICK, BASE_TEN, value),
                        exp_settle(AS_DOUBLE, BASE_TEN, value));
}

float cr_exp10f(float value) {
  return ROUNDED_FLOAT(exp_estimate(ROUGH, BASE_TEN, value),
                       exp_settle(AS_FLOAT, BASE_TEN, widened(value)));
}
