// Covers: math.h cgpu_math.h
// Not on glibc: it has neither the `cr_` names nor one function under several names
#include <math.h>

#include "harness/test.h"

// Clang takes two declarations for two functions. Only its optimiser looks at the symbols.
static inline bool is_one_function(void *left, void *right) {
  return left == right;
}

#define SAME(left, right) is_one_function((void *)(left), (void *)(right))

#if __LDBL_MANT_DIG__ == __DBL_MANT_DIG__
#define SAME_IF_SHORT(wide, longer) SAME(wide, longer)
#else
#define SAME_IF_SHORT(wide, longer) true
#endif

#define ALL_SAME(wide, single, longer, our_wide, our_single)                                       \
  CHECK(SAME(wide, our_wide) && SAME(single, our_single) && SAME_IF_SHORT(wide, longer))

TEST(the_standard_names_are_the_correctly_rounded_functions) {
  ALL_SAME(acos, acosf, acosl, cr_acos, cr_acosf);
  ALL_SAME(acosh, acoshf, acoshl, cr_acosh, cr_acoshf);
  ALL_SAME(acospi, acospif, acospil, cr_acospi, cr_acospif);
  ALL_SAME(asin, asinf, asinl, cr_asin, cr_asinf);
  ALL_SAME(asinh, asinhf, asinhl, cr_asinh, cr_asinhf);
  ALL_SAME(asinpi, asinpif, asinpil, cr_asinpi, cr_asinpif);
  ALL_SAME(atan, atanf, atanl, cr_atan, cr_atanf);
  ALL_SAME(atan2, atan2f, atan2l, cr_atan2, cr_atan2f);
  ALL_SAME(atan2pi, atan2pif, atan2pil, cr_atan2pi, cr_atan2pif);
  ALL_SAME(atanh, atanhf, atanhl, cr_atanh, cr_atanhf);
  ALL_SAME(atanpi, atanpif, atanpil, cr_atanpi, cr_atanpif);
  ALL_SAME(cbrt, cbrtf, cbrtl, cr_cbrt, cr_cbrtf);
  ALL_SAME(compoundn, compoundnf, compoundnl, cr_compoundn, cr_compoundnf);
  ALL_SAME(cos, cosf, cosl, cr_cos, cr_cosf);
  ALL_SAME(cosh, coshf, coshl, cr_cosh, cr_coshf);
  ALL_SAME(cospi, cospif, cospil, cr_cospi, cr_cospif);
  ALL_SAME(erf, erff, erfl, cr_erf, cr_erff);
  ALL_SAME(erfc, erfcf, erfcl, cr_erfc, cr_erfcf);
  ALL_SAME(exp, expf, expl, cr_exp, cr_expf);
  ALL_SAME(exp10, exp10f, exp10l, cr_exp10, cr_exp10f);
  ALL_SAME(exp10m1, exp10m1f, exp10m1l, cr_exp10m1, cr_exp10m1f);
  ALL_SAME(exp2, exp2f, exp2l, cr_exp2, cr_exp2f);
  ALL_SAME(exp2m1, exp2m1f, exp2m1l, cr_exp2m1, cr_exp2m1f);
  ALL_SAME(expm1, expm1f, expm1l, cr_expm1, cr_expm1f);
  ALL_SAME(hypot, hypotf, hypotl, cr_hypot, cr_hypotf);
  ALL_SAME(lgamma, lgammaf, lgammal, cr_lgamma, cr_lgammaf);
  ALL_SAME(log, logf, logl, cr_log, cr_logf);
  ALL_SAME(log10, log10f, log10l, cr_log10, cr_log10f);
  ALL_SAME(log10p1, log10p1f, log10p1l, cr_log10p1, cr_log10p1f);
  ALL_SAME(log1p, log1pf, log1pl, cr_log1p, cr_log1pf);
  ALL_SAME(log2, log2f, log2l, cr_log2, cr_log2f);
  ALL_SAME(log2p1, log2p1f, log2p1l, cr_log2p1, cr_log2p1f);
  ALL_SAME(logp1, logp1f, logp1l, cr_log1p, cr_log1pf);
  ALL_SAME(pow, powf, powl, cr_pow, cr_powf);
  ALL_SAME(pown, pownf, pownl, cr_pown, cr_pownf);
  ALL_SAME(powr, powrf, powrl, cr_powr, cr_powrf);
  ALL_SAME(rootn, rootnf, rootnl, cr_rootn, cr_rootnf);
  ALL_SAME(rsqrt, rsqrtf, rsqrtl, cr_rsqrt, cr_rsqrtf);
  ALL_SAME(sin, sinf, sinl, cr_sin, cr_sinf);
  ALL_SAME(sincos, sincosf, sincosl, cr_sincos, cr_sincosf);
  ALL_SAME(sinh, sinhf, sinhl, cr_sinh, cr_sinhf);
  ALL_SAME(sinpi, sinpif, sinpil, cr_sinpi, cr_sinpif);
  ALL_SAME(sqrt, sqrtf, sqrtl, cr_sqrt, cr_sqrtf);
  ALL_SAME(tan, tanf, tanl, cr_tan, cr_tanf);
  ALL_SAME(tanh, tanhf, tanhl, cr_tanh, cr_tanhf);
  ALL_SAME(tanpi, tanpif, tanpil, cr_tanpi, cr_tanpif);
  ALL_SAME(tgamma, tgammaf, tgammal, cr_tgamma, cr_tgammaf);
}

// With one rounding direction, no flags and radix 2, these pairs do not differ.
TEST(some_exact_functions_have_two_names) {
  ALL_SAME(fmax, fmaxf, fmaxl, fmaximum_num, fmaximum_numf);
  ALL_SAME(fmin, fminf, fminl, fminimum_num, fminimum_numf);
  ALL_SAME(fromfpx, fromfpxf, fromfpxl, fromfp, fromfpf);
  ALL_SAME(llrint, llrintf, llrintl, lrint, lrintf);
  ALL_SAME(llround, llroundf, llroundl, lround, lroundf);
  ALL_SAME(nearbyint, nearbyintf, nearbyintl, rint, rintf);
  ALL_SAME(roundeven, roundevenf, roundevenl, rint, rintf);
  ALL_SAME(scalbn, scalbnf, scalbnl, ldexp, ldexpf);
  ALL_SAME(ufromfpx, ufromfpxf, ufromfpxl, ufromfp, ufromfpf);
}

TEST(the_long_forms_are_the_double_ones) {
  CHECK(SAME_IF_SHORT(canonicalize, canonicalizel) && SAME_IF_SHORT(ceil, ceill));
  CHECK(SAME_IF_SHORT(copysign, copysignl) && SAME_IF_SHORT(__dadd, daddl));
  CHECK(SAME_IF_SHORT(__ddiv, ddivl) && SAME_IF_SHORT(fma, dfmal));
  CHECK(SAME_IF_SHORT(__dmul, dmull) && SAME_IF_SHORT(cr_sqrt, dsqrtl));
  CHECK(SAME_IF_SHORT(__dsub, dsubl) && SAME_IF_SHORT(fabs, fabsl));
  CHECK(SAME_IF_SHORT(fadd, faddl) && SAME_IF_SHORT(fdim, fdiml));
  CHECK(SAME_IF_SHORT(fdiv, fdivl) && SAME_IF_SHORT(ffma, ffmal));
  CHECK(SAME_IF_SHORT(floor, floorl) && SAME_IF_SHORT(fma, fmal));
  CHECK(SAME_IF_SHORT(fmaximum_mag_num, fmaximum_mag_numl) &&
        SAME_IF_SHORT(fmaximum_mag, fmaximum_magl));
  CHECK(SAME_IF_SHORT(fmaximum_num, fmaximum_numl) && SAME_IF_SHORT(fmaximum, fmaximuml));
  CHECK(SAME_IF_SHORT(fminimum_mag_num, fminimum_mag_numl) &&
        SAME_IF_SHORT(fminimum_mag, fminimum_magl));
  CHECK(SAME_IF_SHORT(fminimum_num, fminimum_numl) && SAME_IF_SHORT(fminimum, fminimuml));
  CHECK(SAME_IF_SHORT(fmod, fmodl) && SAME_IF_SHORT(fmul, fmull));
  CHECK(SAME_IF_SHORT(frexp, frexpl) && SAME_IF_SHORT(fromfp, fromfpl));
  CHECK(SAME_IF_SHORT(fsqrt, fsqrtl) && SAME_IF_SHORT(fsub, fsubl));
  CHECK(SAME_IF_SHORT(getpayload, getpayloadl) && SAME_IF_SHORT(ilogb, ilogbl));
  CHECK(SAME_IF_SHORT(ldexp, ldexpl) && SAME_IF_SHORT(llogb, llogbl));
  CHECK(SAME_IF_SHORT(logb, logbl) && SAME_IF_SHORT(lrint, lrintl));
  CHECK(SAME_IF_SHORT(lround, lroundl) && SAME_IF_SHORT(modf, modfl));
  CHECK(SAME_IF_SHORT(nan, nanl) && SAME_IF_SHORT(nextafter, nextafterl));
  CHECK(SAME_IF_SHORT(nextdown, nextdownl) && SAME_IF_SHORT(nextafter, nexttoward));
  CHECK(SAME_IF_SHORT(__nexttowardf, nexttowardf) && SAME_IF_SHORT(nextafter, nexttowardl));
  CHECK(SAME_IF_SHORT(nextup, nextupl) && SAME_IF_SHORT(remainder, remainderl));
  CHECK(SAME_IF_SHORT(remquo, remquol) && SAME_IF_SHORT(rint, rintl));
  CHECK(SAME_IF_SHORT(round, roundl) && SAME_IF_SHORT(scalbln, scalblnl));
  CHECK(SAME_IF_SHORT(setpayload, setpayloadl) && SAME_IF_SHORT(setpayloadsig, setpayloadsigl));
  CHECK(SAME_IF_SHORT(totalorder, totalorderl) && SAME_IF_SHORT(totalordermag, totalordermagl));
  CHECK(SAME_IF_SHORT(trunc, truncl) && SAME_IF_SHORT(ufromfp, ufromfpl));
}
