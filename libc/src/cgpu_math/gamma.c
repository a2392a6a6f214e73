// The gamma function, and the logarithm of its magnitude.
//
// Stirling's series serves a large argument. A small one is raised by gamma(x + 1) = x gamma(x),
// and a negative one is reflected by gamma(x) gamma(1 - x) = pi / sin(pi x).
#include "internal/math/power.h"
#include "internal/math/sine.h"

enum gamma { TGAMMA, LGAMMA };

// gamma(x) = factor * e^exponent.
struct gamma_parts {
  struct pair factor, exponent;
  // The absolute error of the exponent, and the relative one of the factor, together.
  double error;
};

MATH_INLINE struct gamma_parts gamma_split(enum effort effort, double value) {
  bool negative = real_is_negative(value);
  struct pair large = negative ? pair_sum(effort, 1, -value) : pair_of(value), product = pair_of(1);
#pragma nounroll
  while (large.high < (effort == ROUGH ? 8 : effort == QUICK ? 12 : 16)) {
    product = pair_multiply(effort, product, large);
    large = pair_plus(effort, large, 1);
  }
  const struct series series = {STIRLING_SERIES, 1, 8, 12, 16, 2};
  struct pair inverse = pair_divide(effort, pair_of(1), large);
  struct pair sum = series_sum(effort, series, pair_multiply(effort, inverse, inverse));
  sum = pair_step(effort, inverse, sum, PAIR_LOG_ROOT_TWO_PI);
  struct pair leading =
      pair_multiply(effort, pair_plus(effort, large, -0.5), logarithm_of_pair(effort, large));
  sum = pair_add_smaller(effort, pair_add_smaller(effort, leading, pair_negated(large)), sum);
  double error = leading.high * (effort == ROUGH ? 0x1p-49 : effort == QUICK ? 0x1p-75 : 0x1p-92);
  if (!negative)
    return (struct gamma_parts){pair_divide(effort, pair_of(1), product), sum, error};
  struct angle angle = angle_of_half_turns(effort, half_turns_reduced(value));
  struct pair sine = pair_tidied(effort, sine_of(effort, angle, 0));
  struct pair factor = pair_divide(effort, pair_multiply(effort, product, PAIR_PI), sine);
  return (struct gamma_parts){factor, pair_negated(sum), error + usual_error(effort)};
}

MATH_INLINE bool gamma_has_pole(double value) {
  return real_is_zero(value) || (value <= -1 && gpu_nearest_integer(value) == value);
}

MATH_INLINE struct estimate gamma_estimate(enum effort effort, enum gamma kind, double value) {
  if (effort == FULL && kind == LGAMMA && real_size_is_below(value, ESTIMATE_TINY))
    return estimate_of(effort, pair_negated(logarithm(effort, __builtin_fabs(value))), 0);
  double limit = kind == LGAMMA ? 0x1p1000 : effort == FULL ? 200 : 168;
  if (!real_size_is_between(value, ESTIMATE_TINY, limit) || gamma_has_pole(value))
    return NO_ESTIMATE;
  struct gamma_parts parts = gamma_split(effort, value);
  if (kind == TGAMMA) {
    struct scaled_pair power = exponential(effort, parts.exponent);
    struct pair product = pair_multiply(effort, pair_tidied(effort, power.value), parts.factor);
    return (struct estimate){product, power.scale, usual_error(effort) + parts.error, true};
  }
  struct pair size = pair_negated_if(real_is_negative(parts.factor.high), parts.factor);
  struct pair sum = pair_add(effort, parts.exponent, logarithm_of_pair(effort, size));
  // Beside a zero of the function, the terms cancel.
  double error = usual_error(effort) + parts.error * gpu_reciprocal_seed(__builtin_fabs(sum.high));
  return error < 0x1p-30 ? (struct estimate){sum, 0, error, true} : NO_ESTIMATE;
}

// Stirling's series, for an argument of at least 256.
MATH_APART void wide_stirling(struct wide *large) {
  enum { TERMS = sizeof WIDE_STIRLING_SERIES / sizeof WIDE_STIRLING_SERIES[0] };
  struct wide sum, other;
  wide_set(&other, 1);
  wide_divide(&other, &other, large);
  wide_set(&sum, 0);
#pragma nounroll
  for (int index = TERMS - 1; index >= 0; index--) {
    wide_multiply(&sum, &sum, &other);
    wide_add(&sum, &sum, &WIDE_STIRLING_SERIES[index]);
    wide_multiply(&sum, &sum, &other);
  }
  wide_add(&sum, &sum, &WIDE_LOG_ROOT_TWO_PI);
  wide_subtract(&sum, &sum, large);
  wide_plus(&other, large, -0.5);
  wide_logarithm(large, false);
  wide_multiply(large, large, &other);
  wide_add(large, large, &sum);
}

MATH_APART void gamma_precisely(struct wide *result, enum gamma kind, double value) {
  bool negative = real_is_negative(value);
  // The result is e^exponent / divisor.
  struct wide divisor;
  wide_set(result, __builtin_fabs(value));
  wide_plus(result, result, negative);
  wide_set(&divisor, 1);
#pragma nounroll
  while (result->exponent <= 8) {
    wide_multiply(&divisor, &divisor, result);
    wide_plus(result, result, 1);
  }
  wide_stirling(result);
  if (negative) {
    struct wide sine;
    wide_sine_of_half_turns(&sine, half_turns_reduced(value), 0);
    wide_multiply(&sine, &sine, &WIDE_INVERSE_PI);
    wide_divide(&divisor, &sine, &divisor);
    result->negative = true;
  }
  if (kind == TGAMMA) {
    wide_exponential(result, false);
    wide_divide(result, result, &divisor);
  } else {
    divisor.negative = false;
    wide_logarithm(&divisor, false);
    wide_subtract(result, result, &divisor);
  }
}

MATH_APART double gamma_settle(enum real_format format, enum gamma kind, double value) {
  if (real_is_nan(value))
    return REAL_NAN;
  if (kind == LGAMMA) {
    if (gamma_has_pole(value) || real_is_infinite(value))
      return REAL_INFINITY;
    if (value == 1 || value == 2)
      return 0;
  } else {
    // Here it is 1 / x, to more bits than a quotient can share with a tie.
    if (real_size_is_below(value, ESTIMATE_TINY))
      return power_settle(format, POWN, value, 0, -1);
    if (gamma_has_pole(value))
      return REAL_NAN;
    if (!real_size_is_below(value, 200))
      return value > 0 ? REAL_INFINITY : __builtin_copysign(0, half_turns_reduced(value));
  }
  double result;
  if (full_estimate_decides(gamma_estimate(FULL, kind, value), format, &result))
    return result;
  struct wide precise;
  gamma_precisely(&precise, kind, value);
  return wide_round(&precise, format, TIE_IS_EXACT);
}

double cr_tgamma(double value) {
  return ROUNDED_DOUBLE(gamma_estimate(QUICK, TGAMMA, value),
                        gamma_settle(AS_DOUBLE, TGAMMA, value));
}

float cr_tgammaf(float value) {
  return ROUNDED_FLOAT(gamma_estimate(ROUGH, TGAMMA, value),
                       gamma_settle(AS_FLOAT, TGAMMA, widened(value)));
}

double cr_lgamma(double value) {
  return ROUNDED_DOUBLE(gamma_estimate(QUICK, LGAMMA, value),
                        gamma_settle(AS_DOUBLE, LGAMMA, value));
}

float cr_lgammaf(float value) {
  return ROUNDED_FLOAT(gamma_estimate(ROUGH, LGAMMA, value),
                       gamma_settle(AS_FLOAT, LGAMMA, widened(value)));
}
