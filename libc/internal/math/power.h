// The five kinds of power, each as e^(exponent * logarithm).
#ifndef CGPU_INTERNAL_MATH_POWER_H
#define CGPU_INTERNAL_MATH_POWER_H

#include "exponential.h"
#include "logarithm.h"
#include "wide_functions.h"

// The first two take a `real` exponent, and the others a `whole` one. The one not taken is zero.
enum power { POW, POWR, POWN, ROOTN, COMPOUNDN };

// What a negative base gives.
enum power_sign { POWER_POSITIVE, POWER_NEGATIVE, POWER_UNDEFINED };

MATH_INLINE enum power_sign power_sign(enum power kind, double real, long long whole) {
  if (kind == POWN || kind == ROOTN)
    return whole & 1 ? POWER_NEGATIVE : kind == POWN ? POWER_POSITIVE : POWER_UNDEFINED;
  if (kind == POWR || real_size_is_below(real, 1) || gpu_nearest_integer(real) != real)
    return POWER_UNDEFINED;
  return gpu_nearest_integer(0.5 * real) == 0.5 * real ? POWER_POSITIVE : POWER_NEGATIVE;
}

// The natural logarithm of the result's magnitude.
MATH_INLINE struct pair power_logarithm(enum effort effort, enum power kind, double base,
                                        double real, long long whole) {
  struct pair of_base = kind == COMPOUNDN ? logarithm_of_one_plus(effort, pair_of(base))
                                          : logarithm(effort, __builtin_fabs(base));
  of_base = pair_tidied(effort, of_base);
  if (kind == POW || kind == POWR)
    return pair_times(effort, of_base, real);
  struct pair count = pair_ordered_sum(effort, (double)(whole & ~0x7ffLL), (int)(whole & 0x7ff));
  return kind == ROOTN ? pair_divide(effort, of_base, count)
                       : pair_multiply(effort, of_base, count);
}

MATH_INLINE struct estimate power_from_logarithm(enum effort effort, struct pair exponent,
                                                 bool negative) {
  struct scaled_pair power = exponential(effort, exponent);
  struct estimate estimate =
      estimate_of(effort, pair_negated_if(negative, power.value), power.scale);
  if (effort == FULL)
    estimate.error *= 1 + __builtin_fabs(exponent.high);
  return estimate;
}

// For the first two efforts.
MATH_INLINE struct estimate power_estimate(enum effort effort, enum power kind, double base,
                                           double real, long long whole) {
  bool fits = kind == COMPOUNDN ? base > -1 && real_size_is_below(base, ESTIMATE_HUGE)
                                : real_is_normal(base);
  enum power_sign sign = POWER_POSITIVE;
  if (__builtin_expect(kind != COMPOUNDN && real_is_negative(base), 0))
    sign = power_sign(kind, real, whole);
  struct pair exponent = power_logarithm(effort, kind, base, real, whole);
  // A zeroth root has an exponent that is not finite.
  fits &= sign != POWER_UNDEFINED && real_size_is_below(exponent.high, EXPONENT_OF_NORMAL);
  struct estimate estimate = power_from_logarithm(effort, exponent, sign == POWER_NEGATIVE);
  if (effort == QUICK) {
    // The logarithm's error is multiplied by the exponent. Either of its bounds will do.
    double factor = kind == ROOTN ? 1 : kind == POW || kind == POWR ? real : (double)whole;
    double absolute = __builtin_fabs(factor) * QUICK_LOGARITHM_ERROR;
    double relative = __builtin_fabs(exponent.high) * usual_error(effort);
    estimate.error += real_top(absolute) < real_top(relative) ? absolute : relative;
  }
  return estimate_if(fits, estimate);
}

// Puts the base into the result, and the exponent into the first slot.
MATH_INLINE void power_lay_out(struct wide *desk, enum power kind, double base, double real,
                               long long whole) {
  wide_set(desk, RESULT, kind == COMPOUNDN ? base : __builtin_fabs(base));
  wide_set(desk, FIRST, kind == POW || kind == POWR ? real : (double)(whole & ~0x7ffLL));
  if (whole != 0)
    wide_plus(desk, FIRST, FIRST, (int)(whole & 0x7ff));
}

// The magnitude.
MATH_INLINE void power_precisely(struct wide *desk, enum power kind) {
  const enum slot exponent = FIRST;
  // Squares and cubes are often ties, so they take a short way.
  double count = kind == ROOTN || kind == COMPOUNDN || desk[exponent].exponent != 2
                     ? 0
                     : wide_double(&desk[exponent]);
  if (count == 2 || count == 3) {
    bool is_cube = count == 3;
    wide_multiply(desk, FIRST, RESULT, RESULT);
    wide_multiply(desk, RESULT, FIRST, is_cube ? RESULT : wide_number(desk, 1));
    return;
  }
  wide_logarithm(desk, RESULT, kind == COMPOUNDN);
  if (kind == ROOTN)
    wide_divide(desk, RESULT, RESULT, exponent);
  else
    wide_multiply(desk, RESULT, RESULT, exponent);
  wide_exponential(desk, RESULT, false);
}

MATH_INLINE bool power_is_undefined(enum power kind, double base, double real, long long whole) {
  if (kind == COMPOUNDN)
    return base < -1;
  if (kind == ROOTN)
    return whole == 0;
  if (kind != POWR)
    return false;
  if (real_is_nan(base) || real_is_nan(real) || (real_is_negative(base) && !real_is_zero(base)))
    return true;
  return real_is_zero(real) ? !real_is_ordinary(base) : base == 1 && real_is_infinite(real);
}

MATH_APART double power_settle(enum real_format format, enum power kind, double base, double real,
                               long long whole) {
  if (power_is_undefined(kind, base, real, whole))
    return REAL_NAN;
  if ((real_is_zero(real) && whole == 0) || (kind == POW && base == 1))
    return 1;
  if (real_is_nan(base) || real_is_nan(real))
    return REAL_NAN;
  enum power_sign sign = POWER_POSITIVE;
  if (kind != COMPOUNDN && real_is_negative(base))
    sign = power_sign(kind, real, whole);
  if (sign == POWER_UNDEFINED && (kind == ROOTN ? !real_is_zero(base) : real_is_ordinary(base)))
    return REAL_NAN;
  bool negative = sign == POWER_NEGATIVE;

  double size = kind == COMPOUNDN ? 1 + base : __builtin_fabs(base);
  if (kind == COMPOUNDN ? real_size_is_below(base, ESTIMATE_TINY) : size == 1)
    return negative ? -1 : 1;
  bool grows = (kind == COMPOUNDN ? base > 0 : size > 1) != (whole < 0 || real_is_negative(real));
  // The power of a large base may be a tie, from which the added 1 moves it very little.
  bool is_moved = kind == COMPOUNDN && base > 0x1p100;
  struct wide desk[SLOTS];
  power_lay_out(desk, kind, base, real, whole);
  struct pair exponent = pair_of(REAL_INFINITY);
  if (real_is_ordinary(size) && real_size_is_below(real, 0x1p64))
    exponent = power_logarithm(FULL, kind, base, real, whole);
  if (!real_size_is_below(exponent.high, exponent_limit(format)))
    return real_negated_if(negative, grows ? REAL_INFINITY : 0);
  double result;
  if (full_estimate_decides(power_from_logarithm(FULL, exponent, negative), format, &result))
    return result;
  power_precisely(desk, kind);
  desk[RESULT].negative = negative;
  return wide_round(desk, format, !is_moved ? TIE_IS_EXACT : grows ? TIE_IS_BELOW : TIE_IS_ABOVE);
}

#endif
