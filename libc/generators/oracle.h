// What MPFR says that each function gives.
#ifndef CGPU_GENERATORS_ORACLE_H
#define CGPU_GENERATORS_ORACLE_H

#include <string.h>

#include <mpfr.h>

#include "tests/math-rounded/functions.h"

static inline const char *name_of_form(int form) {
#define AS_NAMES(name, ...) #name, #name "f",
  static const char *const names[] = {ROUNDED_FUNCTIONS(AS_NAMES)};
  return names[form];
}

static inline double value_of_bits(uint64_t bits, bool is_float) {
  double wide;
  float single;
  memcpy(&wide, &bits, sizeof wide);
  memcpy(&single, &bits, sizeof single);
  return is_float ? single : wide;
}

static inline uint64_t bits_of_value(double value, bool is_float) {
  uint64_t bits = 0;
  float single = (float)value;
  if (value != value)
    return is_float ? 0x7fc00000 : (uint64_t)0x7ff8 << 48;
  if (is_float)
    memcpy(&bits, &single, sizeof single);
  else
    memcpy(&bits, &value, sizeof value);
  return bits;
}

// MPFR gives +infinity for both zeros, and IEC 60559 keeps the sign.
static inline int oracle_rsqrt(mpfr_ptr result, mpfr_srcptr value, mpfr_rnd_t direction) {
  return mpfr_zero_p(value) ? mpfr_ui_div(result, 1, value, direction)
                            : mpfr_rec_sqrt(result, value, direction);
}

static inline int oracle_lgamma(mpfr_ptr result, mpfr_srcptr value, mpfr_rnd_t direction) {
  int sign;
  return mpfr_lgamma(result, &sign, value, direction);
}

// MPFR gives 1 for a base of 1 and a NaN, as for `pow`. IEC 60559 does not.
static inline int oracle_powr(mpfr_ptr result, mpfr_srcptr base, mpfr_srcptr exponent,
                              mpfr_rnd_t direction) {
  return mpfr_nan_p(exponent) ? mpfr_set(result, exponent, direction)
                              : mpfr_powr(result, base, exponent, direction);
}

// The sum is exact.
static inline int oracle_compoundn(mpfr_ptr result, mpfr_srcptr value, long count,
                                   mpfr_rnd_t direction) {
  MPFR_DECL_INIT(sum, 1200);
  mpfr_add_ui(sum, value, 1, MPFR_RNDN);
  if (mpfr_nan_p(sum) || mpfr_sgn(sum) >= 0)
    return mpfr_pow_si(result, sum, count, direction);
  mpfr_set_nan(result);
  return 0;
}

// Rounds to the result's precision, and gives the sign of the error.
static inline int oracle_value(mpfr_ptr result, int form, struct arguments arguments) {
  MPFR_DECL_INIT(first, 53);
  MPFR_DECL_INIT(second, 53);
  mpfr_set_d(first, value_of_bits(arguments.first, is_float_form(form)), MPFR_RNDN);
  mpfr_set_d(second, value_of_bits(arguments.second, is_float_form(form)), MPFR_RNDN);
  const long count = (long)arguments.second;
#define mpfr_rsqrt oracle_rsqrt
#define mpfr_powr oracle_powr
#define mpfr_tgamma mpfr_gamma
#define mpfr_lgamma oracle_lgamma
#define mpfr_rootn mpfr_rootn_si
#define mpfr_compoundn oracle_compoundn
#undef mpfr_pown
#define mpfr_pown mpfr_pow_si
#define ORACLE_ONE(function) function(result, first, MPFR_RNDN)
#define ORACLE_TWO(function) function(result, first, second, MPFR_RNDN)
#define ORACLE_COUNT(function) function(result, first, count, MPFR_RNDN)
#define AS_ORACLE(name, shape, ...)                                                                \
  case FUNCTION_##name:                                                                            \
    return ORACLE_##shape(mpfr_##name);
  switch (form / 2) {
    ROUNDED_FUNCTIONS(AS_ORACLE)
  default:
    return 0;
  }
}

// The bits of a value that has the format's precision, and was rounded with an error of this sign.
static inline uint64_t oracle_finish(mpfr_ptr result, int error, bool is_float) {
  const mpfr_exp_t lowest = mpfr_get_emin(), highest = mpfr_get_emax();
  mpfr_set_emin(is_float ? -148 : -1073);
  mpfr_set_emax(is_float ? 128 : 1024);
  mpfr_subnormalize(result, mpfr_check_range(result, error, MPFR_RNDN), MPFR_RNDN);
  mpfr_set_emin(lowest);
  mpfr_set_emax(highest);
  return bits_of_value(mpfr_get_d(result, MPFR_RNDN), is_float);
}

static inline uint64_t oracle_bits(int form, struct arguments arguments) {
  MPFR_DECL_INIT(as_float, 24);
  MPFR_DECL_INIT(as_double, 53);
  mpfr_ptr result = is_float_form(form) ? as_float : as_double;
  return oracle_finish(result, oracle_value(result, form, arguments), is_float_form(form));
}

#endif
