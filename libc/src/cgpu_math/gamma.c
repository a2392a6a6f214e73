// The gamma function, and the logarithm of its magnitude.
//
// Stirling's series serves a large argument. A small one is raised by gamma(x + 1) = x gamma(x),
// and a negative one is reflected by gamma(x) gamma(1 - x) = pi / sin(pi x).
#include "internal/math/exponential.h"
#include "internal/math/logarithm.h"
#include "internal/math/sine.h"
#include "internal/math/wide_functions.h"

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
  const struct series series = {STIRLING_SERIES, 1, {8, 12, 16}, {0, 2, 5}};
  struct pair inverse = pair_divide(effort, pair_of(1), large);
  struct pair sum = series_sum(effort, series, pair_multiply(effort, inverse, inverse));
  sum = pair_step(effort, inverse, sum, PAIR_LOG_ROOT_TWO_PI);
  struct pair leading =
      pair_multiply(effort, pair_plus(effort, large, -0.5), logarithm_of_pair(effort, large));
  sum = pair_add_smaller(effort, pair_add_smaller(effort, leading, pair_negated(large)), sum);
  double error = leading.high * (effort == ROUGH ? 0x1p-49 : effort == QUICK ? 0x1p-75 : 0x1p-92);
  if (!negative)
    return (struct gamma_parts){pair_divide(effort, pair_of(1), product), sum, error};
  double reduced = half_turns_reduced(value);
  struct pair sine =
      effort == ROUGH
          ? pair_of(rough_circular(SINE, HALF_TURNS, reduced))
          : pair_tidied(effort, sine_of(effort, angle_of_half_turns(effort, reduced), 0));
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
  return error < (effort == FULL ? 0x1p-34 : 0x1p-30) ? (struct estimate){sum, 0, error, true}
                                                      : NO_ESTIMATE;
}

// Changes the result, which is at least 256, into the sum of Stirling's series.
MATH_INLINE void wide_stirling(struct wide *desk) {
  enum { TERMS = sizeof WIDE_STIRLING_SERIES / sizeof WIDE_STIRLING_SERIES[0] };
  const enum slot sum = SECOND, other = THIRD;
  wide_set(desk, other, 1);
  wide_divide(desk, other, other, RESULT);
  wide_set(desk, sum, 0);
#pragma nounroll
  for (int index = TERMS - 1; index >= 0; index--) {
    wide_multiply(desk, sum, sum, other);
    wide_add(desk, sum, sum, wide_constant(desk, &WIDE_STIRLING_SERIES[index]));
    wide_multiply(desk, sum, sum, other);
  }
  wide_add(desk, sum, sum, wide_constant(desk, &WIDE_LOG_ROOT_TWO_PI));
  wide_subtract(desk, sum, sum, RESULT);
  wide_plus(desk, other, RESULT, -0.5);
  wide_logarithm(desk, RESULT, false);
  wide_multiply(desk, RESULT, RESULT, other);
  wide_add(desk, RESULT, RESULT, sum);
}

MATH_INLINE void gamma_precisely(struct wide *desk, enum gamma kind, double value) {
  bool negative = real_is_negative(value);
  // The result is e^exponent / divisor.
  const enum slot divisor = FIRST;
  wide_set(desk, RESULT, __builtin_fabs(value));
  wide_plus(desk, RESULT, RESULT, negative);
  wide_set(desk, divisor, 1);
#pragma nounroll
  while (desk[RESULT].exponent <= 8) {
    wide_multiply(desk, divisor, divisor, RESULT);
    wide_plus(desk, RESULT, RESULT, 1);
  }
  wide_stirling(desk);
  if (negative) {
    const enum slot sine = SECOND;
    wide_sine(desk, sine, wide_angle_of_half_turns(desk, sine, half_turns_reduced(value)));
    wide_multiply(desk, sine, sine, wide_constant(desk, &WIDE_INVERSE_PI));
    wide_divide(desk, divisor, sine, divisor);
    desk[RESULT].negative = true;
  }
  if (kind == TGAMMA) {
    wide_exponential(desk, RESULT, false);
    wide_divide(desk, RESULT, RESULT, divisor);
  } else {
    desk[divisor].negative = false;
    wide_logarithm(desk, divisor, false);
    wide_subtract(desk, RESULT, RESULT, divisor);
  }
}

MATH_INLINE double rounded_reciprocal(struct wide *desk, enum real_format format, double value) {
  if (real_is_zero(value))
    return __builtin_copysign(REAL_INFINITY, value);
  wide_set(desk, FIRST, value);
  wide_set(desk, RESULT, 1);
  wide_divide(desk, RESULT, RESULT, FIRST);
  return wide_round(desk, format, TIE_IS_EXACT);
}

MATH_APART double gamma_settle(enum real_format format, enum gamma kind, double value) {
  struct wide desk[SLOTS];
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
      return rounded_reciprocal(desk, format, value);
    if (gamma_has_pole(value))
      return REAL_NAN;
    if (!real_size_is_below(value, 200))
      return value > 0 ? REAL_INFINITY : __builtin_copysign(0, half_turns_reduced(value));
  }
  double result;
  if (full_estimate_decides(gamma_estimate(FULL, kind, value), format, &result))
    return result;
  gamma_precisely(desk, kind, value);
  return wide_round(desk, format, TIE_IS_EXACT);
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
