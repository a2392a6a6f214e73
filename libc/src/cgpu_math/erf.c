// The error function and its complement.
#include "internal/math/exponential.h"
#include "internal/math/wide_functions.h"

enum error_function { ERF, ERFC };

// Beyond this, erf rounds to 1.
#define ERF_LIMIT 6.0

// For the first two efforts, by the Taylor series at the table's nearest point. The derivatives are
// the slope times Hermite's polynomials, and each of those follows from the two before it.
MATH_INLINE struct estimate erf_from_table(enum effort effort, double value) {
  double size = __builtin_fabs(value);
  struct nearest steps = nearest_to_product(size, 64);
  uint32_t index = (uint32_t)steps.integer < 384 ? steps.integer : 384;
  double offset = gpu_multiply_add(steps.value, -1.0 / 64, size);
  // It is exact: the offset has lost as many bits as the point has.
  double factor = gpu_product(steps.value / -32, offset), square = -2 * offset * offset;
  double before = 1, last = factor, tail = 0;
  for (int order = 2; order < (effort == ROUGH ? 6 : 9); order++) {
    double next = gpu_multiply_add(factor, last, (order - 1) * before * square);
    double weight = INVERSE_FACTORIALS[order + 1].high;
    before = last;
    last = next;
    tail = gpu_multiply_add(next, order < (effort == ROUGH ? 3 : 7) ? weight : real_short(weight),
                            order == 2 ? -0.0 : tail);
  }
  struct pair sum = pair_adjusted(factor, 0.5, 1);
  sum = effort == ROUGH ? pair_of(sum.high + tail) : (struct pair){sum.high, sum.low + tail};
  struct erf_step high = ERF_STEPS[index], low = ERF_LOW_PARTS[index];
  struct pair rise = pair_times(effort, (struct pair){high.slope, low.slope}, offset);
  struct pair erf = pair_add_smaller(effort, (struct pair){high.value, low.value},
                                     pair_multiply(effort, rise, sum));
  struct estimate estimate = estimate_of(effort, pair_negated_if(real_is_negative(value), erf), 0);
  // The tail's rounding counts for more beside a small result.
  if (effort == QUICK)
    estimate.error = index < 8 ? 0x1p-65 : 0x1p-68;
  return estimate_if(real_size_is_between(value, ESTIMATE_TINY, ERF_LIMIT), estimate);
}

MATH_INLINE struct pair erf_near_zero(double value) {
  const struct series series = {ERF_SERIES, 1, {[FULL] = 15}, {[FULL] = 8}};
  struct pair sum = series_sum(FULL, series, pair_product(FULL, -value, value));
  return pair_multiply(FULL, sum, pair_times(FULL, PAIR_TWO_OVER_ROOT_PI, value));
}

// w(x) = erfc(x) exp(x^2), by its Taylor series at the table's nearest point. Since
// w' = 2 x w - 2 / sqrt(pi), each derivative follows from the two before it.
MATH_INLINE struct pair scaled_erfc(enum effort effort, double size) {
  int terms = effort == ROUGH ? 10 : effort == QUICK ? 15 : 20;
  int pairs = effort == ROUGH ? 2 : effort == QUICK ? 5 : terms;
  struct nearest steps = nearest_to_product(size, 8);
  double offset = size - steps.value / 8;
  // It is exact: the offset has lost as many bits as the point has.
  double factor = gpu_product(steps.value / 4, offset);
  struct pair square = pair_product(effort, 2 * offset, offset);
  // The derivatives, each times its power of the offset.
  struct pair earlier = SCALED_ERFC[steps.integer];
  struct pair later = pair_add(effort, pair_times(effort, earlier, factor),
                               pair_times(effort, PAIR_TWO_OVER_ROOT_PI, -offset));
  struct pair sum = pair_add_smaller(effort, earlier, later);
#pragma nounroll
  for (int order = 2; order < pairs; order++) {
    struct pair older = pair_multiply(effort, earlier, pair_times(effort, square, order - 1));
    earlier = later;
    later = pair_add(effort, pair_times(effort, later, factor), older);
    sum = pair_step(effort, later, INVERSE_FACTORIALS[order], sum);
  }
  double before = earlier.high, last = later.high, tail = 0;
  for (int order = pairs; order < terms; order++) {
    double next = gpu_multiply_add(factor, last, (order - 1) * square.high * before);
    before = last;
    last = next;
    tail = gpu_multiply_add(next, INVERSE_FACTORIALS[order].high, tail);
  }
  return effort == ROUGH ? pair_of(sum.high + tail)
                         : pair_ordered_sum(effort, sum.high, sum.low + tail);
}

MATH_INLINE struct estimate erf_estimate(enum effort effort, enum error_function kind,
                                         double value) {
  if (kind == ERF && effort != FULL)
    return erf_from_table(effort, value);
  if (kind == ERF && real_size_is_below(value, 0.25))
    return real_size_is_below(value, ESTIMATE_TINY) ? estimate_of_line(PAIR_TWO_OVER_ROOT_PI, value)
                                                    : estimate_of(effort, erf_near_zero(value), 0);
  bool negative = real_is_negative(value), is_tail = kind == ERFC && !negative;
  double size = __builtin_fabs(value);
  if (effort != FULL && !real_size_is_below(value, is_tail ? 26 : ERF_LIMIT))
    return NO_ESTIMATE;
  struct scaled_pair bell = exponential(effort, pair_product(effort, -size, size));
  struct pair tail = pair_multiply(effort, bell.value, scaled_erfc(effort, size));
  if (is_tail)
    return estimate_of(effort, tail, bell.scale);
  tail = pair_scaled(tail, -real_power_of_two(bell.scale));
  struct pair rest = pair_add_smaller(effort, pair_of(kind == ERF ? 1 : 2), tail);
  struct estimate estimate = estimate_of(effort, pair_negated_if(kind == ERF && negative, rest), 0);
  estimate.error *= 2;
  return estimate;
}

// erf(x) exp(x^2) sqrt(pi) / 2 = x + 2 x^3 / 3 + 4 x^5 / 15 + ...
MATH_INLINE void wide_erf_series(struct wide *desk, double value) {
  const enum slot term = FIRST, ratio = SECOND;
  wide_set(desk, RESULT, value);
  wide_set(desk, term, value);
  wide_multiply(desk, ratio, term, term);
  desk[ratio].exponent++;
#pragma nounroll
  for (int order = 3; wide_still_counts(desk, term, RESULT); order += 2) {
    wide_multiply(desk, term, term, ratio);
    wide_over(desk, term, term, order);
    wide_add(desk, RESULT, RESULT, term);
  }
}

// erfc(x) exp(x^2) sqrt(pi) / 2 = 1 / (2 x + 2 / (2 x + 4 / (2 x + ...))), by Laplace, for x
// >= 3.5.
MATH_INLINE void wide_erfc_fraction(struct wide *desk, double size) {
  const enum slot bottom = FIRST, next = SECOND;
  wide_set(desk, RESULT, 0);
  wide_set(desk, bottom, 1);
#pragma nounroll
  for (int order = 420; order >= 0; order--) {
    wide_times(desk, next, bottom, 2 * size);
    wide_add(desk, next, next, RESULT);
    wide_times(desk, RESULT, bottom, order > 0 ? 2 * order : 1);
    wide_copy(desk, bottom, next);
  }
  wide_divide(desk, RESULT, RESULT, bottom);
}

MATH_INLINE void erf_precisely(struct wide *desk, enum error_function kind, double value) {
  bool is_tail = kind == ERFC && value >= 3.5;
  if (is_tail)
    wide_erfc_fraction(desk, value);
  else
    wide_erf_series(desk, value);
  const enum slot bell = FIRST;
  wide_set(desk, bell, value);
  wide_times(desk, bell, bell, -value);
  wide_exponential(desk, bell, false);
  wide_multiply(desk, RESULT, RESULT, bell);
  wide_multiply(desk, RESULT, RESULT, wide_constant(desk, &WIDE_TWO_OVER_ROOT_PI));
  if (kind == ERFC && !is_tail) {
    desk[RESULT].negative ^= 1;
    wide_plus(desk, RESULT, RESULT, 1);
  }
}

MATH_APART double erf_settle(enum real_format format, enum error_function kind, double value) {
  if (real_is_nan(value) || (kind == ERF && real_is_zero(value)))
    return real_canonical(value);
  if (kind == ERF && !real_size_is_below(value, ERF_LIMIT))
    return __builtin_copysign(1, value);
  if (value <= -ERF_LIMIT || value >= 27.5)
    return value < 0 ? 2 : 0;
  double result;
  if (full_estimate_decides(erf_estimate(FULL, kind, value), format, &result))
    return result;
  struct wide desk[SLOTS];
  erf_precisely(desk, kind, value);
  return wide_round(desk, format, TIE_IS_EXACT);
}

double cr_erf(double value) {
  return ROUNDED_DOUBLE(erf_estimate(QUICK, ERF, value), erf_settle(AS_DOUBLE, ERF, value));
}

float cr_erff(float value) {
  return ROUNDED_FLOAT(erf_estimate(ROUGH, ERF, value), erf_settle(AS_FLOAT, ERF, widened(value)));
}

double cr_erfc(double value) {
  return ROUNDED_DOUBLE(erf_estimate(QUICK, ERFC, value), erf_settle(AS_DOUBLE, ERFC, value));
}

float cr_erfcf(float value) {
  return ROUNDED_FLOAT(erf_estimate(ROUGH, ERFC, value),
                       erf_settle(AS_FLOAT, ERFC, widened(value)));
}
