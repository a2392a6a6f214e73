/* The translation's floating-point numbers. They are kept as bits, and each operation is hidden
   from the optimiser, so that no flag of the program's can reorder, fuse or drop one. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

template <class __Word> struct __CGPU_ALIASES __floating {
  __Word __word;
};

typedef __floating<__u32> __f32;
typedef __floating<__u64> __f64;

/* nvcc would copy the structure itself byte by byte. */
template <class __Word> struct __CGPU_ALIASES __real_in_memory {
  __Word __word;

  __CGPU_CODE_SIDE __attribute__((always_inline)) operator __floating<__Word>() const volatile {
    return {__word};
  }
  __CGPU_CODE_SIDE __attribute__((always_inline)) operator __floating<__Word>() const {
    return {__word};
  }
  __CGPU_CODE_SIDE __attribute__((always_inline)) void
  operator=(__floating<__Word> __value) volatile {
    __word = __value.__word;
  }
  __CGPU_CODE_SIDE __attribute__((always_inline)) void operator=(__floating<__Word> __value) {
    __word = __value.__word;
  }
};

typedef __real_in_memory<__u32> __f32_in_memory;
typedef __real_in_memory<__u64> __f64_in_memory;

#define __CGPU_ANY_REAL(result) template <class __Word> __CGPU_CODE_IN_PLACE result
#define __CGPU_REAL __floating<__Word>

__CGPU_CODE_IN_PLACE float __number(__f32 __value) {
  return __bits<float>(__value);
}

__CGPU_CODE_IN_PLACE double __number(__f64 __value) {
  return __bits<double>(__value);
}

typedef float __CGPU_ALIASES __float_in_memory;
typedef double __CGPU_ALIASES __double_in_memory;

__CGPU_CODE_IN_PLACE __float_in_memory &__as_operand(const __f32 &__value) {
  return *(__float_in_memory *)&__value;
}

__CGPU_CODE_IN_PLACE __double_in_memory &__as_operand(const __f64 &__value) {
  return *(__double_in_memory *)&__value;
}

template <class __Real, class __T> __CGPU_CODE_IN_PLACE __Real __from_integer(__T __value) {
  return __bits<__Real>(decltype(__number(__Real()))(__value));
}

/* The magnitude's bits, and the sign's. */
__CGPU_ANY_REAL(__Word) __size(__CGPU_REAL __value) {
  return __value.__word & __Word(-1) >> 1;
}

__CGPU_ANY_REAL(__Word) __sign(__CGPU_REAL __value) {
  return __value.__word & ~(__Word(-1) >> 1);
}

/* The bits of the least normal number, and of infinity. */
__CGPU_ANY_REAL(__Word) __least_normal(__CGPU_REAL) {
  return __Word(1ull << (sizeof(__Word) == 8 ? 52 : 23));
}

__CGPU_ANY_REAL(__Word) __infinity(__CGPU_REAL __value) {
  return (__Word(-1) >> 1) + 1 - __least_normal(__value);
}

/* Each defines the other operators, and these, which the translator finds here by name:
   __llvm_fma, __llvm_sqrt, __llvm_rint */
#if __CGPU_CODE_FOR_HOST || defined(__AMDGPU__)
#include "real_arithmetic.h"
#else
#include "real_ptx.h"
#endif

__CGPU_ANY_REAL(__CGPU_REAL) operator-(__CGPU_REAL __value) {
  return {__Word(__value.__word ^ ~(__Word(-1) >> 1))};
}

__CGPU_ANY_REAL(__CGPU_REAL) __llvm_fabs(__CGPU_REAL __value) {
  return {__size(__value)};
}

__CGPU_ANY_REAL(bool) operator>(__CGPU_REAL __left, __CGPU_REAL __right) {
  return __right < __left;
}

__CGPU_ANY_REAL(bool) operator>=(__CGPU_REAL __left, __CGPU_REAL __right) {
  return __right <= __left;
}

__CGPU_ANY_REAL(__CGPU_REAL) __llvm_copysign(__CGPU_REAL __value, __CGPU_REAL __other) {
  return {__Word(__size(__value) | __sign(__other))};
}

__CGPU_ANY_REAL(__CGPU_REAL)
__llvm_fmuladd(__CGPU_REAL __left, __CGPU_REAL __right, __CGPU_REAL __addend) {
  return __llvm_fma(__left, __right, __addend);
}

/* The bits of `__classes` stand for the two kinds of NaN, and then from -infinity to infinity. */
__CGPU_ANY_REAL(bool) __llvm_is_fpclass(__CGPU_REAL __value, __u32 __classes) {
  __Word __bits = __size(__hidden(__value)), __top = __infinity(__value);
  if (__bits > __top)
    return __classes >> (__bits >= __top + __least_normal(__value) / 2) & 1;
  int __rank = (__bits != 0) + (__bits >= __least_normal(__value)) + (__bits == __top);
  return __classes >> (__sign(__value) ? 5 - __rank : 6 + __rank) & 1;
}
