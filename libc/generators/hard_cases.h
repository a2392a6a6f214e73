// Finds arguments whose results are hard to round.
#ifndef CGPU_GENERATORS_HARD_CASES_H
#define CGPU_GENERATORS_HARD_CASES_H

#include <stdlib.h>

#include "oracle.h"

struct hard_case {
  struct arguments arguments;
  // How many of the result's bits decide its rounding. An exact tie counts as none.
  long bits;
};

// How far the result is past a tie, in units of its last place, from -1/2 to 1/2.
static inline bool distance_from_tie(mpfr_ptr distance, int form, struct arguments arguments) {
  const bool is_float = is_float_form(form);
  oracle_value(distance, form, arguments);
  if (!mpfr_regular_p(distance) || labs(mpfr_get_exp(distance)) > (is_float ? 125 : 1021))
    return false;
  mpfr_abs(distance, distance, MPFR_RNDN);
  mpfr_set_exp(distance, is_float ? 24 : 53);
  mpfr_frac(distance, distance, MPFR_RNDN);
  mpfr_sub_d(distance, distance, 0.5, MPFR_RNDN);
  return !mpfr_zero_p(distance);
}

// Newton's method on that distance, in steps of the first argument's last place. It gets very close
// wherever one step moves the result by nearly a whole number of places.
static inline struct hard_case case_near_tie(int form, struct arguments arguments) {
  enum { TRIES = 6 };
  const int precision = is_float_form(form) ? 24 : 53;
  MPFR_DECL_INIT(here, 200);
  MPFR_DECL_INIT(slope, 200);
  struct hard_case hardest = {arguments, 0};
  for (int turn = 0; turn < TRIES && distance_from_tie(here, form, arguments); turn++) {
    if (precision - mpfr_get_exp(here) > hardest.bits)
      hardest = (struct hard_case){arguments, precision - mpfr_get_exp(here)};
    if (!distance_from_tie(slope, form, (struct arguments){arguments.first + 1, arguments.second}))
      break;
    mpfr_sub(slope, slope, here, MPFR_RNDN);
    mpfr_sub_si(slope, slope, mpfr_get_si(slope, MPFR_RNDN), MPFR_RNDN);
    mpfr_div(here, here, slope, MPFR_RNDN);
    if (!mpfr_regular_p(here) || mpfr_get_exp(here) < 0 || mpfr_get_exp(here) > precision + 1)
      break;
    arguments.first -= mpfr_get_si(here, MPFR_RNDN);
    arguments.first &= is_float_form(form) ? UINT32_MAX : UINT64_MAX;
  }
  return hardest;
}

// Tells apart zero, the subnormal numbers, those below 1, 1, the greater ones, infinity and NaN,
// each with its sign.
static inline int class_of_result(int form, struct arguments arguments) {
  const double value = value_of_bits(oracle_bits(form, arguments), is_float_form(form));
  const double size = __builtin_fabs(value), normal = is_float_form(form) ? 0x1p-126 : 0x1p-1022;
  const int rank = (size >= 0) + (size > 0) + (size >= normal) + (size >= 1) + (size > 1) +
                   (size == __builtin_inf());
  return value < 0 ? -rank : rank;
}

// Bisects toward another first argument, to the last one before the result's class changes.
static inline struct arguments case_at_edge(int form, struct arguments near, uint64_t far) {
  const int start = class_of_result(form, near);
  while (far - near.first + 1 > 2) {
    const struct arguments middle = {near.first / 2 + far / 2 + (near.first & far & 1),
                                     near.second};
    if (class_of_result(form, middle) == start)
      near = middle;
    else
      far = middle.first;
  }
  return near;
}

// Ties, results that are moved off a tie by very little, and the angles closest to a quarter turn.
static const struct chosen_case {
  int form;
  double first, second;
} chosen_cases[] = {
    {2 * FUNCTION_pow, 19, 2},
    {2 * FUNCTION_pow, 94906267, 2},
    {2 * FUNCTION_pow, 5, 23},
    {2 * FUNCTION_pow, -3, 35},
    {2 * FUNCTION_pow, 81, 8.5},
    {2 * FUNCTION_pow, 0x1p-430, 2.5},
    {2 * FUNCTION_pow, 0x3p-215, 5},
    {2 * FUNCTION_pow, 0x1.fffffffffffffp-1, 0.5},
    {2 * FUNCTION_pow, 0x1.fffffffffffffp-1, -1},
    {2 * FUNCTION_pow, 0x1.0000000000001p0, 0x1p61},
    {2 * FUNCTION_pow + 1, 4097, 2},
    {2 * FUNCTION_pow + 1, -259, 3},
    {2 * FUNCTION_pow + 1, 0x3p-30, 5},
    {2 * FUNCTION_powr, 25, 11.5},
    {2 * FUNCTION_pown, -5, 23},
    {2 * FUNCTION_pown, 0x1p215, -5},
    {2 * FUNCTION_rootn, 0x1.fffffffffffffp-1, -1},
    {2 * FUNCTION_compoundn, 4, 23},
    {2 * FUNCTION_compoundn, 0x1p-54, 2},
    {2 * FUNCTION_compoundn, 94906267 * 0x1p400, 2},
    {2 * FUNCTION_compoundn, 0x1p215, -5},
    {2 * FUNCTION_compoundn + 1, 4097 * 0x1p50, 2},
    {2 * FUNCTION_exp, 0x1p-53, 0},
    {2 * FUNCTION_exp, -0x1p-54, 0},
    {2 * FUNCTION_exp2, -1075, 0},
    {2 * FUNCTION_exp2 + 1, -150, 0},
    {2 * FUNCTION_exp10, 23, 0},
    {2 * FUNCTION_exp2m1, 54, 0},
    {2 * FUNCTION_exp2m1, -54, 0},
    {2 * FUNCTION_exp2m1 + 1, 25, 0},
    {2 * FUNCTION_exp10m1, 23, 0},
    {2 * FUNCTION_sin, 6381956970095103 * 0x1p798, 0},
    {2 * FUNCTION_cos, 6381956970095103 * 0x1p797, 0},
    {2 * FUNCTION_tan, 6381956970095103 * 0x1p797, 0},
    {2 * FUNCTION_atan2, 0x3p-1074, 2},
    {2 * FUNCTION_atan2, -0x1p-1074, 2},
    {2 * FUNCTION_atan2 + 1, 0x3p-149, 2},
    {2 * FUNCTION_hypot, 3 * 1801439850948201.0, 4 * 1801439850948201.0},
    {2 * FUNCTION_hypot + 1, 10066335, 13421780},
    {2 * FUNCTION_rsqrt, 0x1.ffffffffffffep-1, 0},
    {2 * FUNCTION_tgamma, 0x1p-1024, 0},
};

enum { CHOSEN_CASES = sizeof chosen_cases / sizeof chosen_cases[0] };

static inline struct arguments arguments_of(struct chosen_case chosen) {
  const bool is_float = is_float_form(chosen.form);
  const bool counts = usual_for(chosen.form).shape == SHAPE_COUNT;
  return (struct arguments){bits_of_value(chosen.first, is_float),
                            counts ? (uint64_t)(long)chosen.second
                                   : bits_of_value(chosen.second, is_float)};
}

#endif
