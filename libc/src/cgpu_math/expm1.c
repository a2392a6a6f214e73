// e, 2 and 10 to a power, less 1.
#include "internal/math/base.h"
#include "internal/math/exponential.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate expm1_estimate(enum effort effort, enum base base, double value) {
  if (effort == FULL && real_size_is_below(value, ESTIMATE_TINY))
    return estimate_of_line(base_to_natural(FULL, base, 1), value);
  struct pair exponent = base_to_natural(effort, base, value);
  bool fits = effort == FULL || real_size_is_between(exponent.high, ESTIMATE_TINY, 700);
  struct scaled_pair power = exponential_less_one(effort, exponent);
  return estimate_if(fits, estimate_of(effort, power.value, power.scale));
}

MATH_INLINE void expm1_precisely(struct wide *desk, enum base base, double value) {
  wide_set(desk, RESULT, value);
  wide_to_natural(desk, RESULT, base);
  wide_exponential(desk, RESULT, true);
}

MATH_APART double expm1_settle(enum real_format format, enum base base, double value) {
  if (real_is_nan(value) || real_is_zero(value))
    return real_canonical(value);
  double exponent = base_to_natural(ROUGH, base, value).high, result;
  if (exponent < -40 || exponent > exponent_limit(format))
    return exponent < 0 ? -1 : REAL_INFINITY;
  if (full_estimate_decides(expm1_estimate(FULL, base, value), format, &result))
    return result;
  struct wide desk[SLOTS];
  expm1_precisely(desk, base, value);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_expm1(double value) {
  return ROUNDED_DOUBLE(expm1_estimate(QUICK, BASE_E, value),
                        expm1_settle(AS_DOUBLE, BASE_E, value));
}

float cr_expm1f(float value) {
  return ROUNDED_FLOAT(expm1_estimate(ROUGH, BASE_E, value),
                       expm1_settle(AS_FLOAT, BASE_E, widened(value)));
}

double cr_exp2m1(double value) {
  return ROUNDED_DOUBLE(expm1_estimate(QUICK, BASE_TWO, value),
                        expm1_settle(AS_DOUBLE, BASE_TWO, value));
}

float cr_exp2m1f(float value) {
  return ROUNDED_FLOAT(expm1_estimate(ROUGH, BASE_TWO, value),
                       expm1_settle(AS_FLOAT, BASE_TWO, widened(value)));
}

double cr_exp10m1(double value) {
  return ROUNDED_DOUBLE(expm1_estimate(QUICK, BASE_TEN, value),
                        expm1_settle(AS_DOUBLE, BASE_TEN, value));
}

float cr_exp10m1f(float value) {
  return ROUNDED_FLOAT(expm1_estimate(ROUGH, BASE_TEN, value),
                       expm1_settle(AS_FLOAT, BASE_TEN, widened(value)));
}
