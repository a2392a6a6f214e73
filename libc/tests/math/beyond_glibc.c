// Covers: math.h fenv.h
// Not on glibc: it has flags and rounding directions, and an earlier form of fromfp
#include <errno.h>
#include <fenv.h>
#include <math.h>

#include "harness/test.h"

TEST(fromfp_rounds_in_each_direction_to_a_width) {
  volatile double half = -2.5;
  CHECK(fromfp(half, FP_INT_UPWARD, 8) == -2 && fromfp(half, FP_INT_DOWNWARD, 8) == -3);
  CHECK(fromfp(half, FP_INT_TOWARDZERO, 8) == -2 && fromfp(half, FP_INT_TONEAREST, 8) == -2);
  CHECK(fromfpf((float)half, FP_INT_TONEARESTFROMZERO, 3) == -3);
  CHECK(fromfp(-128, FP_INT_UPWARD, 8) == -128 && isnan(fromfp(127.5, FP_INT_UPWARD, 8)));
  CHECK(ufromfp(255.5, FP_INT_DOWNWARD, 8) == 255 && isnan(ufromfpf(255.5F, FP_INT_UPWARD, 8)));
  CHECK(ufromfp(-0.5, FP_INT_UPWARD, 1) == 0 && isnan(ufromfp(half, FP_INT_UPWARD, 8)));
  CHECK(isnan(fromfp(0, FP_INT_UPWARD, 0)) && isnan(fromfp(INFINITY, FP_INT_UPWARD, ~0U)));
  CHECK(fromfp(0x1p1023, FP_INT_UPWARD, 1025) == 0x1p1023);
}

TEST(the_functions_behind_the_long_forms_take_doubles) {
  volatile double six = 6;
  CHECK(__dadd(six, 2) == 8 && __dsub(six, 2) == 4 && __dmul(six, 2) == 12 && __ddiv(six, 2) == 3);
  CHECK(__nexttowardf(6, six + 0x1p-40) == 6 + 0x1p-21F && __nexttowardf(6, six) == 6);
  CHECK(__nexttowardf(0, -0x1p-1000) == -0x1p-149F);
}

TEST(an_error_gives_the_one_nan_and_leaves_errno_alone) {
  volatile double other_nan = -nan("5"), zero = 0;
  const double results[] = {fmod(1, zero),  floor(other_nan),           fma(INFINITY, zero, 1),
                            sqrt(zero - 1), fmax(other_nan, other_nan), ldexp(other_nan, 1)};
  for (size_t index = 0; index < sizeof results / sizeof results[0]; index++)
    CHECK(__builtin_bit_cast(uint64_t, results[index]) == (uint64_t)0x7ff8 << 48);
  errno = 0;
  CHECK(isinf(ldexp(1 + zero, 5000)) && lrint(other_nan) == -__LONG_MAX__ - 1);
  CHECK(errno == 0 && math_errhandling == 0);
}

TEST(the_environment_rounds_to_nearest_and_has_no_flags) {
  fenv_t environment;
  femode_t modes;
  fexcept_t flags;
  CHECK(fegetround() == FE_TONEAREST && !fesetround(FE_TONEAREST) && fesetround(FE_TONEAREST + 1));
  CHECK(!fegetenv(&environment) && !fesetenv(&environment) && !fesetenv(FE_DFL_ENV));
  CHECK(!feholdexcept(&environment) && !feupdateenv(&environment));
  CHECK(!fegetmode(&modes) && !fesetmode(&modes) && !fesetmode(FE_DFL_MODE));
  CHECK(!feclearexcept(FE_ALL_EXCEPT) && !feraiseexcept(0) && feraiseexcept(1) && fesetexcept(1));
  CHECK(!fegetexceptflag(&flags, FE_ALL_EXCEPT) && !fesetexceptflag(&flags, FE_ALL_EXCEPT));
  CHECK(!fetestexcept(1) && !fetestexceptflag(&flags, 1));
}
