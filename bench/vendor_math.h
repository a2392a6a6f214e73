// CUDA's functions, as `vendor_` and the standard's name. Those that it lacks are made from the
// others.
#ifndef CGPU_BENCH_VENDOR_MATH_H
#define CGPU_BENCH_VENDOR_MATH_H

#include <cmath>

#define VENDOR_FORM(name, parameters, value)                                                       \
  template <typename Real> __device__ inline Real vendor_##name parameters {                       \
    return value;                                                                                  \
  }
#define VENDOR_ONE(name, value) VENDOR_FORM(name, (Real x), value)
#define VENDOR_OWN(name)                                                                           \
  VENDOR_ONE(name, sizeof x == sizeof(float) ? (Real)name##f(x) : (Real)name((double)x))

// clang-format off
VENDOR_OWN(exp) VENDOR_OWN(exp2) VENDOR_OWN(exp10) VENDOR_OWN(expm1)
VENDOR_OWN(log) VENDOR_OWN(log2) VENDOR_OWN(log10) VENDOR_OWN(log1p)
VENDOR_OWN(sin) VENDOR_OWN(cos) VENDOR_OWN(tan) VENDOR_OWN(sinpi) VENDOR_OWN(cospi)
VENDOR_OWN(asin) VENDOR_OWN(acos) VENDOR_OWN(atan)
VENDOR_OWN(sinh) VENDOR_OWN(cosh) VENDOR_OWN(tanh) VENDOR_OWN(asinh) VENDOR_OWN(acosh) VENDOR_OWN(atanh)
VENDOR_OWN(sqrt) VENDOR_OWN(rsqrt) VENDOR_OWN(cbrt)
VENDOR_OWN(erf) VENDOR_OWN(erfc) VENDOR_OWN(tgamma) VENDOR_OWN(lgamma)
VENDOR_FORM(atan2, (Real x, Real y), atan2(x, y))
VENDOR_FORM(hypot, (Real x, Real y), hypot(x, y))
VENDOR_FORM(pow, (Real x, Real y), pow(x, y))

VENDOR_ONE(exp2m1, vendor_expm1(x * (Real)M_LN2))
VENDOR_ONE(exp10m1, vendor_expm1(x * (Real)M_LN10))
VENDOR_ONE(log2p1, vendor_log1p(x) * (Real)M_LOG2E)
VENDOR_ONE(log10p1, vendor_log1p(x) * (Real)M_LOG10E)
VENDOR_ONE(tanpi, vendor_sinpi(x) / vendor_cospi(x))
VENDOR_ONE(asinpi, vendor_asin(x) * (Real)M_1_PI)
VENDOR_ONE(acospi, vendor_acos(x) * (Real)M_1_PI)
VENDOR_ONE(atanpi, vendor_atan(x) * (Real)M_1_PI)
VENDOR_FORM(atan2pi, (Real x, Real y), vendor_atan2(x, y) * (Real)M_1_PI)
VENDOR_FORM(powr, (Real x, Real y), vendor_pow(x, y))
VENDOR_FORM(pown, (Real x, long long count), vendor_pow(x, (Real)count))
VENDOR_FORM(rootn, (Real x, long long count), vendor_pow(x, 1 / (Real)count))
VENDOR_FORM(compoundn, (Real x, long long count), vendor_exp(count * vendor_log1p(x)))
// clang-format on

#endif
