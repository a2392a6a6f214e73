// Calls the exact functions of <math.h> by number, with seeded arguments. What the standard leaves
// open is hidden, so that glibc gives the same results.
#ifndef CGPU_TESTS_MATH_EXACT_H
#define CGPU_TESTS_MATH_EXACT_H

#include <math.h>

#include "../math-rounded/functions.h"

// clang-format off
#define EXACT_FUNCTIONS(X)                                                                         \
  X(fabs, fabsf, UNARY)              X(copysign, copysignf, BINARY)                                \
  X(ceil, ceilf, UNARY)              X(floor, floorf, UNARY)           X(trunc, truncf, UNARY)     \
  X(round, roundf, UNARY)            X(rint, rintf, UNARY)             X(modf, modff, MODF)        \
  X(lrint, lrintf, TO_LONG)          X(lround, lroundf, TO_LONG)                                   \
  X(fmaximum, fmaximumf, BINARY)                 X(fminimum, fminimumf, BINARY)                    \
  X(fmaximum_mag, fmaximum_magf, BINARY)         X(fminimum_mag, fminimum_magf, BINARY)            \
  X(fmaximum_num, fmaximum_numf, BINARY)         X(fminimum_num, fminimum_numf, BINARY)            \
  X(fmaximum_mag_num, fmaximum_mag_numf, BINARY) X(fminimum_mag_num, fminimum_mag_numf, BINARY)    \
  X(ldexp, ldexpf, SCALE)            X(scalbln, scalblnf, LONG_SCALE)  X(frexp, frexpf, FREXP)     \
  X(ilogb, ilogbf, INTEGER)          X(llogb, llogbf, INTEGER)         X(logb, logbf, UNARY)       \
  X(fmod, fmodf, BINARY)             X(remainder, remainderf, BINARY)  X(remquo, remquof, REMQUO)  \
  X(nextafter, nextafterf, BINARY)   X(nextup, nextupf, UNARY)         X(nextdown, nextdownf, UNARY) \
  X(fma, fmaf, TERNARY)              X(fdim, fdimf, BINARY)                                        \
  X(totalorder, totalorderf, ORDER)  X(totalordermag, totalordermagf, ORDER)                       \
  X(fadd, fsub, NARROW_BINARY)       X(fmul, fdiv, NARROW_BINARY)      X(ffma, fsqrt, NARROW_OTHER)
// clang-format on

#define AS_EXACT_NUMBERS(wide, single, shape) EXACT_##wide, EXACT_##single,
enum { EXACT_FUNCTIONS(AS_EXACT_NUMBERS) EXACT_FORM_COUNT };

#ifndef EXACT_NAME
#define EXACT_NAME(name) name
#endif

struct operands {
  double wide[3];
  float single[3];
  long count;
};

ROUNDED_HELPER struct operands seeded_operands(uint64_t index) {
  struct operands made;
  // Close exponents, distant ones, and those at the ends of a float's range.
  const int highest = index % 3 == 0 ? 2 : index % 3 == 1 ? 60 : 126, lowest = -highest;
  for (int place = 0; place < 3; place++) {
    uint64_t seed = 3 * index + place;
    made.wide[place] = __builtin_bit_cast(double, seeded_real(seed, false, lowest, highest));
    made.single[place] =
        __builtin_bit_cast(float, (uint32_t)seeded_real(seed, true, lowest, highest));
  }
  if (index % 5 == 0) {
    made.wide[2] = -made.wide[0] * made.wide[1];
    made.single[2] = -made.single[0] * made.single[1];
  }
  made.count = index % 2 ? (long)seeded_count(index) : (long)(scrambled(index) % 4400) - 2200;
  return made;
}

// A result, and what the function stored or gave as an integer.
ROUNDED_HELPER uint64_t outcome(double value, long more) {
  return (value != value ? 1 : __builtin_bit_cast(uint64_t, value)) + scrambled(more);
}

#define EXACT_UNARY(call, of) outcome(call((of)[0]), 0)
#define EXACT_BINARY(call, of) outcome(call((of)[0], (of)[1]), 0)
#define EXACT_TERNARY(call, of) outcome(call((of)[0], (of)[1], (of)[2]), 0)
#define EXACT_INTEGER(call, of) outcome(0, call((of)[0]))
#define EXACT_TO_LONG(call, of)                                                                    \
  outcome(0, (of)[0] > -0x1p63 && (of)[0] < 0x1p63 ? call((of)[0]) : 0)
#define EXACT_SCALE(call, of) outcome(call((of)[0], (int)given.count), 0)
#define EXACT_LONG_SCALE(call, of) outcome(call((of)[0], given.count), 0)
#define EXACT_ORDER(call, of) outcome(0, call(&(of)[0], &(of)[1]) != 0)
#define EXACT_MODF(call, of)                                                                       \
  (result = call((of)[0], &(of)[2]), outcome(result, outcome((of)[2], 0)))
#define EXACT_FREXP(call, of) (result = call((of)[0], &stored), outcome(result, stored))
#define EXACT_REMQUO(call, of)                                                                     \
  (result = call((of)[0], (of)[1], &stored), outcome(result, result == result ? stored % 8 : 0))
#define EXACT_NARROW_BINARY(call, of) EXACT_BINARY(call, given.wide)
#define EXACT_NARROW_OTHER(call, of)                                                               \
  (form == EXACT_ffma ? EXACT_TERNARY(EXACT_NAME(ffma), given.wide)                                \
                      : EXACT_UNARY(EXACT_NAME(fsqrt), given.wide))

#define AS_EXACT_CASES(wide_name, single_name, shape)                                              \
  case EXACT_##wide_name:                                                                          \
    return EXACT_##shape(EXACT_NAME(wide_name), given.wide);                                       \
  case EXACT_##single_name:                                                                        \
    return EXACT_##shape(EXACT_NAME(single_name), given.single);

// Defines a function that calls those which EXACT_NAME then names.
#define DEFINE_EXACT_OUTCOME(name)                                                                 \
  ROUNDED_HELPER uint64_t name(int form, struct operands given) {                                  \
    double result;                                                                                 \
    int stored;                                                                                    \
    switch (form) {                                                                                \
      EXACT_FUNCTIONS(AS_EXACT_CASES)                                                              \
    default:                                                                                       \
      return 0;                                                                                    \
    }                                                                                              \
  }

// NOLINTNEXTLINE(bugprone-branch-clone)
DEFINE_EXACT_OUTCOME(exact_outcome)

ROUNDED_HELPER uint64_t exact_digest(int form) {
  uint64_t digest = 0;
  for (int index = 0; index < DIGESTED_RESULTS; index++)
    digest = digest_with(digest, exact_outcome(form, seeded_operands(index)));
  return digest;
}

#endif
