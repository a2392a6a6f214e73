// The inverse circular functions. Each is the direction of a point.
#include "internal/math/arctangent.h"
#include "internal/math/wide_functions.h"

// Which coordinate of the point is not given, since the point is on the unit circle.
enum arc { ARC_OF_POINT, ARC_OF_SINE, ARC_OF_COSINE };

// sqrt(1 - x^2).
MATH_INLINE struct pair other_leg(enum effort effort, double leg) {
  if (effort == ROUGH)
    return pair_root(effort, pair_of(gpu_multiply_add(-leg, leg, 1)));
  struct pair square = pair_product(effort, leg, leg);
  struct pair rest = pair_ordered_sum(effort, 1, -square.high);
  return pair_root(effort, pair_ordered_sum(effort, rest.high, rest.low - square.low));
}

MATH_INLINE bool arc_is_moderate(enum arc arc, double rise, double run) {
  if (arc == ARC_OF_POINT)
    return real_size_is_between(rise, ESTIMATE_TINY, ESTIMATE_HUGE) &&
           real_size_is_between(run, ESTIMATE_TINY, ESTIMATE_HUGE);
  return arc == ARC_OF_SINE ? real_size_is_between(rise, ESTIMATE_TINY, 1)
                            : real_size_is_below(run, 1);
}

// Brings ordinary coordinates near 1. A small angle is proportional to the rise, so there the part
// of the rise that is left out is the result's scale.
MATH_INLINE int arc_moderate(double *rise, double *run) {
  enum { FAR = 200 };
  struct real_parts top = real_split(*rise), bottom = real_split(*run);
  int gap = top.exponent - bottom.exponent, kept = gap < -FAR ? -FAR : gap > FAR ? FAR : gap;
  *rise = __builtin_copysign(real_scaled(real_leading(top), kept), *rise);
  *run = __builtin_copysign(real_leading(bottom), *run);
  return gap < 0 && *run > 0 ? gap - kept : 0;
}

MATH_INLINE struct estimate arc_estimate(enum effort effort, enum arc arc, enum angle_unit unit,
                                         double rise, double run) {
  bool fits = effort == FULL || arc_is_moderate(arc, rise, run);
  int scale = 0;
  if (effort == FULL && arc == ARC_OF_POINT && !real_is_zero(rise) && !real_is_zero(run))
    scale = arc_moderate(&rise, &run);
  struct pair up = pair_of(__builtin_fabs(rise)), across = pair_of(__builtin_fabs(run));
  if (arc != ARC_OF_POINT) {
    struct pair leg = other_leg(effort, arc == ARC_OF_SINE ? rise : run);
    up = arc == ARC_OF_COSINE ? leg : up;
    across = arc == ARC_OF_SINE ? leg : across;
  }
  struct pair angle = arctangent(effort, up, across, real_is_negative(run));
  if (unit == HALF_TURNS)
    angle = pair_multiply(effort, angle, PAIR_INVERSE_PI);
  return estimate_if(fits,
                     estimate_of(effort, pair_negated_if(real_is_negative(rise), angle), scale));
}

MATH_INLINE void arc_precisely(struct wide *desk, enum arc arc, enum angle_unit unit, double rise,
                               double run) {
  const enum slot across = FIRST, square = SECOND, distance = THIRD;
  wide_set(desk, RESULT, __builtin_fabs(rise));
  wide_set(desk, across, __builtin_fabs(run));
  if (arc != ARC_OF_POINT) {
    enum slot leg = arc == ARC_OF_SINE ? across : RESULT;
    wide_set(desk, leg, arc == ARC_OF_SINE ? rise : run);
    wide_multiply(desk, leg, leg, leg);
    desk[leg].negative = true;
    wide_plus(desk, leg, leg, 1);
    wide_root(desk, leg);
  }
  // Moving a point sideways by its distance halves its angle.
  enum { HALVINGS = 3 };
  wide_multiply(desk, square, RESULT, RESULT);
#pragma nounroll
  for (int step = 0; step < HALVINGS; step++) {
    wide_copy(desk, distance, across);
    wide_root_of_square_plus(desk, distance, square);
    wide_add(desk, across, across, distance);
  }
  wide_divide(desk, RESULT, RESULT, across);
  wide_inverse_tangent(desk, RESULT, false);
  desk[RESULT].exponent += HALVINGS;
  if (real_is_negative(run))
    wide_subtract(desk, RESULT, wide_constant(desk, &WIDE_PI), RESULT);
  if (unit == HALF_TURNS)
    wide_multiply(desk, RESULT, RESULT, wide_constant(desk, &WIDE_INVERSE_PI));
  desk[RESULT].negative = real_is_negative(rise);
}

MATH_APART double arc_settle(enum real_format format, enum arc arc, enum angle_unit unit,
                             double rise, double run) {
  double given = arc == ARC_OF_SINE ? rise : run;
  if (real_is_nan(rise) || real_is_nan(run) || (arc != ARC_OF_POINT && __builtin_fabs(given) > 1))
    return REAL_NAN;
  if (arc != ARC_OF_POINT && !real_size_is_between(given, ESTIMATE_TINY, 1)) {
    double other = real_size_is_below(given, 1) ? 1 : 0;
    rise = arc == ARC_OF_COSINE ? other : rise;
    run = arc == ARC_OF_SINE ? other : run;
    arc = ARC_OF_POINT;
  }
  if (arc == ARC_OF_POINT && (!real_is_ordinary(rise) || !real_is_ordinary(run))) {
    // The point is on an axis or a diagonal.
    bool rises = real_is_infinite(rise) || (real_is_zero(run) && !real_is_zero(rise));
    run = __builtin_copysign(!rises || real_is_infinite(run), run);
    rise = __builtin_copysign(rises, rise);
    if (!rises && run > 0)
      return rise;
  }
  double result;
  if (full_estimate_decides(arc_estimate(FULL, arc, unit, rise, run), format, &result))
    return result;
  struct wide desk[SLOTS];
  arc_precisely(desk, arc, unit, rise, run);
  // A subnormal quotient can be a tie, and its arctangent is a little less.
  return wide_round(desk, format, TIE_IS_ABOVE);
}

// The coordinate that is not given is passed as 1.

double cr_asin(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_SINE, RADIANS, value, 1),
                        arc_settle(AS_DOUBLE, ARC_OF_SINE, RADIANS, value, 1));
}

float cr_asinf(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_SINE, RADIANS, value, 1),
                       arc_settle(AS_FLOAT, ARC_OF_SINE, RADIANS, widened(value), 1));
}

double cr_acos(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_COSINE, RADIANS, 1, value),
                        arc_settle(AS_DOUBLE, ARC_OF_COSINE, RADIANS, 1, value));
}

float cr_acosf(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_COSINE, RADIANS, 1, value),
                       arc_settle(AS_FLOAT, ARC_OF_COSINE, RADIANS, 1, widened(value)));
}

double cr_atan(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_POINT, RADIANS, value, 1),
                        arc_settle(AS_DOUBLE, ARC_OF_POINT, RADIANS, value, 1));
}

float cr_atanf(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_POINT, RADIANS, value, 1),
                       arc_settle(AS_FLOAT, ARC_OF_POINT, RADIANS, widened(value), 1));
}

double cr_atan2(double rise, double run) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_POINT, RADIANS, rise, run),
                        arc_settle(AS_DOUBLE, ARC_OF_POINT, RADIANS, rise, run));
}

float cr_atan2f(float rise, float run) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_POINT, RADIANS, rise, run),
                       arc_settle(AS_FLOAT, ARC_OF_POINT, RADIANS, widened(rise), widened(run)));
}

double cr_asinpi(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_SINE, HALF_TURNS, value, 1),
                        arc_settle(AS_DOUBLE, ARC_OF_SINE, HALF_TURNS, value, 1));
}

float cr_asinpif(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_SINE, HALF_TURNS, value, 1),
                       arc_settle(AS_FLOAT, ARC_OF_SINE, HALF_TURNS, widened(value), 1));
}

double cr_acospi(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_COSINE, HALF_TURNS, 1, value),
                        arc_settle(AS_DOUBLE, ARC_OF_COSINE, HALF_TURNS, 1, value));
}

float cr_acospif(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_COSINE, HALF_TURNS, 1, value),
                       arc_settle(AS_FLOAT, ARC_OF_COSINE, HALF_TURNS, 1, widened(value)));
}

double cr_atanpi(double value) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_POINT, HALF_TURNS, value, 1),
                        arc_settle(AS_DOUBLE, ARC_OF_POINT, HALF_TURNS, value, 1));
}

float cr_atanpif(float value) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_POINT, HALF_TURNS, value, 1),
                       arc_settle(AS_FLOAT, ARC_OF_POINT, HALF_TURNS, widened(value), 1));
}

double cr_atan2pi(double rise, double run) {
  return ROUNDED_DOUBLE(arc_estimate(QUICK, ARC_OF_POINT, HALF_TURNS, rise, run),
                        arc_settle(AS_DOUBLE, ARC_OF_POINT, HALF_TURNS, rise, run));
}

float cr_atan2pif(float rise, float run) {
  return ROUNDED_FLOAT(arc_estimate(ROUGH, ARC_OF_POINT, HALF_TURNS, rise, run),
                       arc_settle(AS_FLOAT, ARC_OF_POINT, HALF_TURNS, widened(rise), widened(run)));
}
