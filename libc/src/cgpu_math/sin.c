// The circular functions of an angle in radians.
#include "internal/math/sine.h"
#include "internal/math/wide_functions.h"

MATH_INLINE struct estimate sin_estimate(enum effort effort, enum circular kind, double value) {
  if (effort == ROUGH)
    return estimate_if(real_size_is_below(value, MODERATE_ANGLE),
                       estimate_of(effort, pair_of(rough_circular(kind, RADIANS, value)), 0));
  bool fits;
  struct angle angle = angle_of_radians(effort, value, &fits);
  return estimate_if(fits, circular_estimate(effort, kind, angle));
}

// Leaves at most an eighth of a turn of the result, and gives the quarters that it took away.
MATH_INLINE uint32_t wide_angle(struct wide *desk) {
  enum { WORDS = 12 };
  double radians = wide_double(&desk[RESULT]);
  if (real_size_is_below(radians, SMALL_ANGLE))
    return 0;
  bool negative = real_is_negative(radians);
  uint32_t fraction[WORDS];
  turns_in(radians, fraction, WORDS);
  uint32_t quarters = (fraction[0] + (1 << 29)) >> 30;
  wide_set(desk, RESULT, (int32_t)(fraction[0] - (quarters << 30)) * 0x1p-31);
#pragma nounroll
  for (int index = 1; index < WORDS - 1; index++)
    wide_plus(desk, RESULT, RESULT, fraction[index] * real_power_of_two(-31 - 32 * index));
  wide_multiply(desk, RESULT, RESULT, wide_constant(desk, &WIDE_PI));
  desk[RESULT].negative ^= negative;
  return negative ? -quarters : quarters;
}

MATH_APART double sin_settle(enum real_format format, enum circular kind, double value) {
  if (!real_is_finite(value))
    return REAL_NAN;
  if (real_size_is_below(value, 0x1p-60))
    return kind == COSINE ? 1 : value;
  struct wide desk[SLOTS];
  wide_set(desk, RESULT, value);
  double result;
  if (full_estimate_decides(sin_estimate(FULL, kind, value), format, &result))
    return result;
  wide_circular(desk, kind, wide_angle(desk));
  return wide_round(desk, format, TIE_IS_EXACT);
}

void cr_sincos(double value, double *sine, double *cosine) {
  struct estimate first = sin_estimate(QUICK, SINE, value);
  struct estimate second = sin_estimate(QUICK, COSINE, value);
  if (!quick_estimate_decides(first, sine) || !quick_estimate_decides(second, cosine)) {
    *sine = sin_settle(AS_DOUBLE, SINE, value);
    *cosine = sin_settle(AS_DOUBLE, COSINE, value);
  }
}

void cr_sincosf(float value, float *sine, float *cosine) {
  struct estimate first = sin_estimate(ROUGH, SINE, value);
  struct estimate second = sin_estimate(ROUGH, COSINE, value);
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
