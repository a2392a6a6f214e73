// The circular functions of an angle in half turns.
#include "internal/math/sine.h"
#include "internal/math/wide_functions.h"

MATH_INLINE bool is_whole_quarters(double half_turns) {
  return gpu_nearest_integer(2 * half_turns) == 2 * half_turns;
}

// For the full effort, the angle is from -1 to 1.
MATH_INLINE struct estimate sinpi_estimate(enum effort effort, enum circular kind, double value) {
  if (effort == ROUGH)
    return estimate_if(real_size_is_below(value, 0x1p42),
                       estimate_of(effort, pair_of(rough_circular(kind, HALF_TURNS, value)), 0));
  if (effort == FULL && real_size_is_below(value, ESTIMATE_TINY))
    return kind == COSINE ? estimate_of(FULL, pair_of(1), 0) : estimate_of_line(PAIR_PI, value);
  struct angle angle = angle_of_half_turns(effort, value);
  bool is_on_axis = angle.steps % STEPS_IN_A_QUARTER == 0 && real_is_zero(angle.rest.high);
  bool fits = real_size_is_between(value, ESTIMATE_TINY, 0x1p42) && !is_on_axis;
  return estimate_if(fits, circular_estimate(effort, kind, angle));
}

// `quarters` is from -2 to 2. The signs of the zeros are those of IEC 60559.
MATH_INLINE double circular_on_axis(enum circular kind, int quarters, double value) {
  if (quarters % 2 != 0)
    return kind == COSINE ? 0 : quarters * (kind == SINE ? 1 : REAL_INFINITY);
  if (kind == COSINE)
    return quarters == 0 ? 1 : -1;
  return real_negated_if(real_is_negative(value) != (kind == TANGENT && quarters != 0), 0);
}

MATH_APART double sinpi_settle(enum real_format format, enum circular kind, double value) {
  if (!real_is_finite(value))
    return REAL_NAN;
  double reduced = half_turns_reduced(value), result;
  if (real_is_zero(reduced) || (!real_size_is_below(reduced, 0.5) && is_whole_quarters(reduced)))
    return circular_on_axis(kind, (int)(2 * reduced), value);
  if (full_estimate_decides(sinpi_estimate(FULL, kind, reduced), format, &result))
    return result;
  struct wide desk[SLOTS];
  wide_circular(desk, kind, wide_angle_of_half_turns(desk, RESULT, reduced));
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_sinpi(double value) {
  return ROUNDED_DOUBLE(sinpi_estimate(QUICK, SINE, value), sinpi_settle(AS_DOUBLE, SINE, value));
}

float cr_sinpif(float value) {
  return ROUNDED_FLOAT(sinpi_estimate(ROUGH, SINE, value),
                       sinpi_settle(AS_FLOAT, SINE, widened(value)));
}

double cr_cospi(double value) {
  return ROUNDED_DOUBLE(sinpi_estimate(QUICK, COSINE, value),
                        sinpi_settle(AS_DOUBLE, COSINE, value));
}

float cr_cospif(float value) {
  return ROUNDED_FLOAT(sinpi_estimate(ROUGH, COSINE, value),
                       sinpi_settle(AS_FLOAT, COSINE, widened(value)));
}

double cr_tanpi(double value) {
  return ROUNDED_DOUBLE(sinpi_estimate(QUICK, TANGENT, value),
                        sinpi_settle(AS_DOUBLE, TANGENT, value));
}

float cr_tanpif(float value) {
  return ROUNDED_FLOAT(sinpi_estimate(ROUGH, TANGENT, value),
                       sinpi_settle(AS_FLOAT, TANGENT, widened(value)));
}
