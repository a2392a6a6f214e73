/* With CGPU_EXACT_MATH, the standard names in device code are the correctly rounded functions.
   nvcc lets nothing replace or overload its own, so each name is a macro for a set of overloads. */
#if defined(CGPU_EXACT_MATH) && (__CGPU_DEVICE_PASS || defined(__CUDACC_RTC__)) &&                 \
    !defined(__CGPU_EXACT_MATH_H)
#define __CGPU_EXACT_MATH_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header

/* What declares the vendor's functions must come before the macros. */
#include <math.h>
#ifdef __cplusplus
#include <cmath>
#endif
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#endif

#define __CGPU_EXACT_FORM(result, name, parameters, call)                                          \
  static __inline__ __CGPU_BOTH_SIDES result __cgpu_exact_##name parameters {                      \
    return call;                                                                                   \
  }

#ifdef __cplusplus
/* As in <cmath>, any other mixture of numbers counts as doubles. */
template <class __Sum> struct __cgpu_exact_mixture {};
template <> struct __cgpu_exact_mixture<long double> {
  typedef double __result;
};
#define __CGPU_MIXED(sum) typename __cgpu_exact_mixture<decltype(sum + 0.0L)>::__result

/* A class, such as std::complex, keeps the functions that were declared for it before the macros.
 */
template <bool __has_class> struct __cgpu_exact_class {};
template <> struct __cgpu_exact_class<true> {
  typedef int __yes;
};
#define __CGPU_FOR_CLASSES(name)                                                                   \
  template <class __X, typename __cgpu_exact_class<__is_class(__X)>::__yes = 0>                    \
  static __CGPU_BOTH_SIDES auto __cgpu_exact_##name(const __X &__x)->decltype(name(__x)) {         \
    return name(__x);                                                                              \
  }                                                                                                \
  template <class __X, class __Y,                                                                  \
            typename __cgpu_exact_class<__is_class(__X) || __is_class(__Y)>::__yes = 0>            \
  static __CGPU_BOTH_SIDES auto __cgpu_exact_##name(const __X &__x, const __Y &__y)                \
      ->decltype(name(__x, __y)) {                                                                 \
    return name(__x, __y);                                                                         \
  }

#define __CGPU_IN_CPLUSPLUS(name, ...)                                                             \
  __VA_ARGS__ __CGPU_FOR_CLASSES(name) namespace std {                                             \
    using ::__cgpu_exact_##name;                                                                   \
    using ::__cgpu_exact_##name##f;                                                                \
  }
#else
#define __CGPU_IN_CPLUSPLUS(name, ...)
#endif

#define __CGPU_EXACT_ONE(name)                                                                     \
  __CGPU_EXACT_FORM(double, name, (double __x), cr_##name(__x))                                    \
  __CGPU_EXACT_FORM(float, name##f, (float __x), cr_##name##f(__x))                                \
  __CGPU_IN_CPLUSPLUS(                                                                             \
      name, __CGPU_EXACT_FORM(float, name, (float __x), cr_##name##f(__x)) template <class __X>    \
            __CGPU_EXACT_FORM(__CGPU_MIXED(__X()), name, (__X __x), cr_##name(__x)))

#define __CGPU_EXACT_TWO(name)                                                                     \
  __CGPU_EXACT_FORM(double, name, (double __x, double __y), cr_##name(__x, __y))                   \
  __CGPU_EXACT_FORM(float, name##f, (float __x, float __y), cr_##name##f(__x, __y))                \
  __CGPU_IN_CPLUSPLUS(name,                                                                        \
                      __CGPU_EXACT_FORM(float, name, (float __x, float __y),                       \
                                        cr_##name##f(__x, __y)) template <class __X, class __Y>    \
                      __CGPU_EXACT_FORM(__CGPU_MIXED(__X() + __Y()), name, (__X __x, __Y __y),     \
                                        cr_##name(__x, __y)))

#define __CGPU_EXACT_COUNT(name)                                                                   \
  __CGPU_EXACT_FORM(double, name, (double __x, long long __n), cr_##name(__x, __n))                \
  __CGPU_EXACT_FORM(float, name##f, (float __x, long long __n), cr_##name##f(__x, __n))            \
  __CGPU_IN_CPLUSPLUS(                                                                             \
      name, __CGPU_EXACT_FORM(float, name, (float __x, long long __n), cr_##name##f(__x, __n)))

#define __CGPU_EXACT_SINCOS(name)                                                                  \
  __CGPU_EXACT_FORM(void, name, (double __x, double *__s, double *__c), cr_##name(__x, __s, __c))  \
  __CGPU_EXACT_FORM(void, name##f, (float __x, float *__s, float *__c),                            \
                    cr_##name##f(__x, __s, __c))                                                   \
  __CGPU_IN_CPLUSPLUS(name, __CGPU_EXACT_FORM(void, name, (float __x, float *__s, float *__c),     \
                                              cr_##name##f(__x, __s, __c)))

// clang-format off
__CGPU_EXACT_ONE(acos)
__CGPU_EXACT_ONE(acosh)
__CGPU_EXACT_ONE(acospi)
__CGPU_EXACT_ONE(asin)
__CGPU_EXACT_ONE(asinh)
__CGPU_EXACT_ONE(asinpi)
__CGPU_EXACT_ONE(atan)
__CGPU_EXACT_TWO(atan2)
__CGPU_EXACT_TWO(atan2pi)
__CGPU_EXACT_ONE(atanh)
__CGPU_EXACT_ONE(atanpi)
__CGPU_EXACT_ONE(cbrt)
__CGPU_EXACT_COUNT(compoundn)
__CGPU_EXACT_ONE(cos)
__CGPU_EXACT_ONE(cosh)
__CGPU_EXACT_ONE(cospi)
__CGPU_EXACT_ONE(erf)
__CGPU_EXACT_ONE(erfc)
__CGPU_EXACT_ONE(exp)
__CGPU_EXACT_ONE(exp10)
__CGPU_EXACT_ONE(exp10m1)
__CGPU_EXACT_ONE(exp2)
__CGPU_EXACT_ONE(exp2m1)
__CGPU_EXACT_ONE(expm1)
__CGPU_EXACT_TWO(hypot)
__CGPU_EXACT_ONE(lgamma)
__CGPU_EXACT_ONE(log)
__CGPU_EXACT_ONE(log10)
__CGPU_EXACT_ONE(log10p1)
__CGPU_EXACT_ONE(log1p)
__CGPU_EXACT_ONE(log2)
__CGPU_EXACT_ONE(log2p1)
__CGPU_EXACT_TWO(pow)
__CGPU_EXACT_COUNT(pown)
__CGPU_EXACT_TWO(powr)
__CGPU_EXACT_COUNT(rootn)
__CGPU_EXACT_ONE(rsqrt)
__CGPU_EXACT_ONE(sin)
__CGPU_EXACT_SINCOS(sincos)
__CGPU_EXACT_ONE(sinh)
__CGPU_EXACT_ONE(sinpi)
__CGPU_EXACT_ONE(sqrt)
__CGPU_EXACT_ONE(tan)
__CGPU_EXACT_ONE(tanh)
__CGPU_EXACT_ONE(tanpi)
__CGPU_EXACT_ONE(tgamma)
// clang-format on

#define acos __cgpu_exact_acos
#define acosf __cgpu_exact_acosf
#define acosh __cgpu_exact_acosh
#define acoshf __cgpu_exact_acoshf
#define acospi __cgpu_exact_acospi
#define acospif __cgpu_exact_acospif
#define asin __cgpu_exact_asin
#define asinf __cgpu_exact_asinf
#define asinh __cgpu_exact_asinh
#define asinhf __cgpu_exact_asinhf
#define asinpi __cgpu_exact_asinpi
#define asinpif __cgpu_exact_asinpif
#define atan __cgpu_exact_atan
#define atanf __cgpu_exact_atanf
#define atan2 __cgpu_exact_atan2
#define atan2f __cgpu_exact_atan2f
#define atan2pi __cgpu_exact_atan2pi
#define atan2pif __cgpu_exact_atan2pif
#define atanh __cgpu_exact_atanh
#define atanhf __cgpu_exact_atanhf
#define atanpi __cgpu_exact_atanpi
#define atanpif __cgpu_exact_atanpif
#define cbrt __cgpu_exact_cbrt
#define cbrtf __cgpu_exact_cbrtf
#define compoundn __cgpu_exact_compoundn
#define compoundnf __cgpu_exact_compoundnf
#define cos __cgpu_exact_cos
#define cosf __cgpu_exact_cosf
#define cosh __cgpu_exact_cosh
#define coshf __cgpu_exact_coshf
#define cospi __cgpu_exact_cospi
#define cospif __cgpu_exact_cospif
#define erf __cgpu_exact_erf
#define erff __cgpu_exact_erff
#define erfc __cgpu_exact_erfc
#define erfcf __cgpu_exact_erfcf
#define exp __cgpu_exact_exp
#define expf __cgpu_exact_expf
#define exp10 __cgpu_exact_exp10
#define exp10f __cgpu_exact_exp10f
#define exp10m1 __cgpu_exact_exp10m1
#define exp10m1f __cgpu_exact_exp10m1f
#define exp2 __cgpu_exact_exp2
#define exp2f __cgpu_exact_exp2f
#define exp2m1 __cgpu_exact_exp2m1
#define exp2m1f __cgpu_exact_exp2m1f
#define expm1 __cgpu_exact_expm1
#define expm1f __cgpu_exact_expm1f
#define hypot __cgpu_exact_hypot
#define hypotf __cgpu_exact_hypotf
#define lgamma __cgpu_exact_lgamma
#define lgammaf __cgpu_exact_lgammaf
#define log __cgpu_exact_log
#define logf __cgpu_exact_logf
#define log10 __cgpu_exact_log10
#define log10f __cgpu_exact_log10f
#define log10p1 __cgpu_exact_log10p1
#define log10p1f __cgpu_exact_log10p1f
#define log1p __cgpu_exact_log1p
#define log1pf __cgpu_exact_log1pf
#define log2 __cgpu_exact_log2
#define log2f __cgpu_exact_log2f
#define log2p1 __cgpu_exact_log2p1
#define log2p1f __cgpu_exact_log2p1f
#define pow __cgpu_exact_pow
#define powf __cgpu_exact_powf
#define pown __cgpu_exact_pown
#define pownf __cgpu_exact_pownf
#define powr __cgpu_exact_powr
#define powrf __cgpu_exact_powrf
#define rootn __cgpu_exact_rootn
#define rootnf __cgpu_exact_rootnf
#define rsqrt __cgpu_exact_rsqrt
#define rsqrtf __cgpu_exact_rsqrtf
#define sin __cgpu_exact_sin
#define sinf __cgpu_exact_sinf
#define sincos __cgpu_exact_sincos
#define sincosf __cgpu_exact_sincosf
#define sinh __cgpu_exact_sinh
#define sinhf __cgpu_exact_sinhf
#define sinpi __cgpu_exact_sinpi
#define sinpif __cgpu_exact_sinpif
#define sqrt __cgpu_exact_sqrt
#define sqrtf __cgpu_exact_sqrtf
#define tan __cgpu_exact_tan
#define tanf __cgpu_exact_tanf
#define tanh __cgpu_exact_tanh
#define tanhf __cgpu_exact_tanhf
#define tanpi __cgpu_exact_tanpi
#define tanpif __cgpu_exact_tanpif
#define tgamma __cgpu_exact_tgamma
#define tgammaf __cgpu_exact_tgammaf

#endif
