// The distance of a point from the origin.
#include "internal/math/estimate.h"
#include "internal/math/wide_functions.h"

// value / 2^scale, or zero if that is far below 1.
MATH_INLINE double leg_at_scale(double value, int scale) {
  struct real_parts parts = real_split(value);
  int exponent = parts.exponent + 52 - scale;
  return exponent < -200 ? 0 : real_scaled(real_leading(parts), exponent);
}

MATH_INLINE struct estimate hypot_estimate(enum effort effort, double left, double right) {
  bool left_is_longer = real_size(left) > real_size(right);
  double longer = left_is_longer ? left : right, shorter = left_is_longer ? right : left;
  int scale = 0;
  if (effort == FULL) {
    scale = real_split(longer).exponent + 52;
    longer = leg_at_scale(longer, scale);
    shorter = leg_at_scale(shorter, scale);
  }
  // Beside these, a subnormal number does not count.
  bool fits =
      real_size_is_between(longer, effort == ROUGH ? 0x1p-90 : ESTIMATE_TINY, ESTIMATE_HUGE);
  struct pair square = pair_add_smaller(effort, pair_product(effort, longer, longer),
                                        pair_product(effort, shorter, shorter));
  return estimate_if(fits,
                     estimate_of(effort == ROUGH ? ROUGH : FULL, pair_root(effort, square), scale));
}

MATH_INLINE void hypot_precisely(struct wide *desk, double left, double right) {
  const enum slot square = FIRST;
  wide_set(desk, square, right);
  wide_multiply(desk, square, square, square);
  wide_set(desk, RESULT, left);
  wide_root_of_square_plus(desk, RESULT, square);
}

MATH_APART double hypot_settle(enum real_format format, double left, double right) {
  if (real_is_infinite(left) || real_is_infinite(right))
    return REAL_INFINITY;
  if (real_is_nan(left) || real_is_nan(right))
    return REAL_NAN;
  if (real_is_zero(left) || real_is_zero(right))
    return real_from_bits(real_size(left) | real_size(right));
  double result;
  if (full_estimate_decides(hypot_estimate(FULL, left, right), format, &result))
    return result;
  struct wide desk[SLOTS];
  hypot_precisely(desk, left, right);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_hypot(double left, double right) {
  return ROUNDED_DOUBLE(hypot_estimate(QUICK, left, right), hypot_settle(AS_DOUBLE, left, right));
}

float cr_hypotf(float left, float right) {
  return ROUNDED_FLOAT(hypot_estimate(ROUGH, left, right),
                       hypot_settle(AS_FLOAT, widened(left), widened(right)));
}
