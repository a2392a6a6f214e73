// The circular functions of an angle in radians.
#include "internal/math/sine.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate sin_estimate(enum effort effort, enum circular kind, double value) {
  bool fits;
  struct angle angle = angle_of_radians(effort, value, &fits);
  return estimate_if(fits, circular_estimate(effort, kind, angle));
}

// Leaves at most an eighth of a turn, and gives the quarters that it took away.
MATH_APART uint32_t wide_angle(struct wide *rest, double radians) {
  enum { WORDS = 12 };
  wide_set(rest, radians);
  if (real_size_is_below(radians, SMALL_ANGLE))
    return 0;
  uint32_t fraction[WORDS];
  turns_in(radians, fraction, WORDS);
  uint32_t quarters = (fraction[0] + (1 << 29)) >> 30;
  wide_set(rest, (int32_t)(fraction[0] - (quarters << 30)) * 0x1p-31);
#pragma nounroll
  for (int index = 1; index < WORDS - 1; index++)
    wide_plus(rest, rest, fraction[index] * real_power_of_two(-31 - 32 * index));
  wide_multiply(rest, rest, &WIDE_PI);
  rest->negative ^= real_is_negative(radians);
  return real_is_negative(radians) ? -quarters : quarters;
}

MATH_INLINE void sin_precisely(struct wide *result, enum circular kind, double value) {
  struct wide cosine;
  uint32_t quarters = wide_angle(result, value);
  wide_copy(&cosine, result);
  wide_sine(result, quarters + (kind == COSINE));
  if (kind == TANGENT) {
    wide_sine(&cosine, quarters + 1);
    wide_divide(result, result, &cosine);
  }
}

MATH_APART double sin_settle(enum real_format format, enum circular kind, double value) {
  if (!real_is_finite(value))
    return REAL_NAN;
  if (real_size_is_below(value, 0x1p-60))
    return kind == COSINE ? 1 : value;
  double result;
  if (full_estimate_decides(sin_estimate(FULL, kind, value), format, &result))
    return result;
  struct wide precise;
  sin_precisely(&precise, kind, value);
  return wide_round(&precise, format, TIE_IS_EXACT);
}

// Two estimates that share one reduction.
MATH_INLINE void sincos_estimate(enum effort effort, double value, struct estimate *sine,
                                 struct estimate *cosine) {
  bool fits;
  struct angle angle = angle_of_radians(effort, value, &fits);
  *sine = estimate_if(fits, circular_estimate(effort, SINE, angle));
  *cosine = circular_estimate(effort, COSINE, angle);
}

void cr_sincos(double value, double *sine, double *cosine) {
  struct estimate first, second;
  sincos_estimate(QUICK, value, &first, &second);
  if (!quick_estimate_decides(first, sine) || !quick_estimate_decides(second, cosine)) {
    *sine = sin_settle(AS_DOUBLE, SINE, value);
    *cosine = sin_settle(AS_DOUBLE, COSINE, value);
  }
}

void cr_sincosf(float value, float *sine, float *cosine) {
  struct estimate first, second;
  sincos_estimate(ROUGH, value, &first, &second);
  if (!rough_estimate_decides(first, sine) || !rough_estimate_decides(second, cosine)) {
    *sine = narrowed(sin_settle(AS_FLOAT, SINE, widened(value)));
    *cosine = narrowed(sin_settle(AS_FLOAT, COSINE, widened(value)));
  }
}

double cr_sin(double value) {
  return ROUNDED_DOUBLE(sin_estimate(QUICK, SINE, value), sin_settle(AS_DOUBLE, SINE, value));
}

float cr_sinf(float value) {
  return ROUNDED_FLOAT(sin_estimate(ROUGH, SINE, value),
                       sin_settle(AS_FLOAT, SINE, widened(value)));
}

double cr_cos(double value) {
  return ROUNDED_DOUBLE(sin_estimate(QUICK, COSINE, value), sin_settle(AS_DOUBLE, COSINE, value));
}

float cr_cosf(float value) {
  return ROUNDED_FLOAT(sin_estimate(ROUGH, COSINE, value),
                       sin_settle(AS_FLOAT, COSINE, widened(value)));
}

double cr_tan(double value) {
  return ROUNDED_DOUBLE(sin_estimate(QUICK, TANGENT, value), sin_settle(AS_DOUBLE, TANGENT, value));
}

float cr_tanf(float value) {
  return ROUNDED_FLOAT(sin_estimate(ROUGH, TANGENT, value),
                       sin_settle(AS_FLOAT, TANGENT, widened(value)));
}
