/* The types and operations that the translated library is written in. A function that begins with
   `__llvm_` stands for the intrinsic or the atomic instruction of that name, and the translator
   leaves out any function of the library that needs one which is not here. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#define __CGPU_CODE static inline __CGPU_CODE_SIDE
#define __CGPU_CODE_IN_PLACE __CGPU_CODE __attribute__((always_inline))
#define __CGPU_CODE_APART static __CGPU_CODE_SIDE __attribute__((unused)) __CGPU_NO_INLINING
#define __CGPU_SHARED __attribute__((shared))

/* Clang 15 cannot compile a large function for AMD that is not a kernel. */
#if defined(__AMDGPU__) && __clang_major__ < 16
#define __CGPU_NO_INLINING __attribute__((always_inline))
#else
/* CUDA and HIP have a macro named `__noinline__`. */
#define __CGPU_NO_INLINING __attribute__((noinline))
#endif

/* For an address that a loop computes. nvcc would keep its parts in registers across the loop. */
#if !__CGPU_CODE_FOR_NVCC
#define __CGPU_STAYS_HERE(address) (void)0
#else
#define __CGPU_STAYS_HERE(address) asm volatile("" : "+l"(address))
#endif

/* State is one for all the files whose device code is linked together. */
#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)
#define __CGPU_CODE_OF_PROGRAM inline __CGPU_CODE_SIDE __attribute__((always_inline))
#else
#define __CGPU_CODE_OF_PROGRAM __CGPU_CODE_IN_PLACE
#endif

typedef unsigned char __u8;
typedef unsigned short __u16;
typedef unsigned __u32;
typedef unsigned long long __u64;
typedef signed char __s8;
typedef short __s16;
typedef int __s32;
typedef long long __s64;
typedef char *__address;

#ifdef __CUDACC_RTC__
#define __CGPU_ALIASES
#else
#define __CGPU_ALIASES __attribute__((__may_alias__))
#endif

typedef bool __CGPU_ALIASES __bool_in_memory;
typedef __u8 __CGPU_ALIASES __u8_in_memory;
typedef __u16 __CGPU_ALIASES __u16_in_memory;
typedef __u32 __CGPU_ALIASES __u32_in_memory;
typedef __u64 __CGPU_ALIASES __u64_in_memory;
typedef __address __CGPU_ALIASES __address_in_memory;

/* What one wide load or store moves. */
template <class __T, int __count> struct __CGPU_ALIASES __lanes {
  alignas(sizeof(__T) * __count) __T __at[__count];
};

template <class __First, class __Second> struct __pair {
  __First __first;
  __Second __second;
};

template <class __To, class __From> __CGPU_CODE_IN_PLACE __To __bits(__From __value) {
  union {
    __From __from;
    __To __to;
  } __both = {__value};
  return __both.__to;
}

template <class __T> struct __CGPU_ALIASES __unaligned {
  __u8 __bytes[sizeof(__T)];

  __CGPU_CODE_SIDE operator __T() const {
    return __bits<__T>(*this);
  }
  __CGPU_CODE_SIDE void operator=(__T __value) {
    *this = __bits<__unaligned>(__value);
  }
};

/* NVRTC has the compiler's own type only with a flag. */
struct __u128 {
  __u64 __low, __high;

  __u128() = default;
  __CGPU_CODE_SIDE explicit __u128(__u64 __lower, __u64 __higher = 0)
      : __low(__lower), __high(__higher) {}
  template <class __T> __CGPU_CODE_SIDE explicit operator __T() const {
    return __T(__low);
  }
};

__CGPU_CODE_IN_PLACE __u64 __multiply_high(__u64 __left, __u64 __right);

__CGPU_CODE_IN_PLACE __u128 __extended(__s64 __value) {
  return __u128(__u64(__value), __u64(__value >> 63));
}

#define __CGPU_WIDE(result, sign) __CGPU_CODE_IN_PLACE result operator sign(__u128 __a, __u128 __b)

__CGPU_WIDE(__u128, +) {
  __u64 __low = __a.__low + __b.__low;
  return __u128(__low, __a.__high + __b.__high + (__low < __a.__low));
}

__CGPU_WIDE(__u128, -) {
  return __u128(__a.__low - __b.__low, __a.__high - __b.__high - (__a.__low < __b.__low));
}

__CGPU_WIDE(__u128, *) {
  __u64 __crossed = __a.__low * __b.__high + __a.__high * __b.__low;
  return __u128(__a.__low * __b.__low, __multiply_high(__a.__low, __b.__low) + __crossed);
}

__CGPU_WIDE(__u128, &) {
  return __u128(__a.__low & __b.__low, __a.__high & __b.__high);
}

__CGPU_WIDE(__u128, |) {
  return __u128(__a.__low | __b.__low, __a.__high | __b.__high);
}

__CGPU_WIDE(__u128, ^) {
  return __u128(__a.__low ^ __b.__low, __a.__high ^ __b.__high);
}

__CGPU_WIDE(__u128, <<) {
  __u32 __count = __b.__low & 63;
  __u64 __low = __a.__low << __count;
  __u64 __high = __a.__high << __count | __a.__low >> 1 >> (63 - __count);
  return __u128(__b.__low & 64 ? 0 : __low, __b.__low & 64 ? __low : __high);
}

__CGPU_WIDE(__u128, >>) {
  __u32 __count = __b.__low & 63;
  __u64 __high = __a.__high >> __count;
  __u64 __low = __a.__low >> __count | __a.__high << 1 << (63 - __count);
  return __u128(__b.__low & 64 ? __high : __low, __b.__low & 64 ? 0 : __high);
}

__CGPU_WIDE(bool, ==) {
  return (__a.__low == __b.__low) & (__a.__high == __b.__high);
}

__CGPU_WIDE(bool, <) {
  return __a.__high == __b.__high ? __a.__low < __b.__low : __a.__high < __b.__high;
}

__CGPU_WIDE(bool, !=) {
  return !(__a == __b);
}

__CGPU_WIDE(bool, >) {
  return __b < __a;
}

__CGPU_WIDE(bool, <=) {
  return !(__b < __a);
}

__CGPU_WIDE(bool, >=) {
  return !(__a < __b);
}

#define __CGPU_ANY_WIDTH template <class __T> __CGPU_CODE_IN_PLACE __T

/* The vendor's header defines these. Both counts of zeros are the width for 0. */
__CGPU_CODE_IN_PLACE __u32 __leading_zeros(__u32), __leading_zeros(__u64);
__CGPU_CODE_IN_PLACE __u32 __trailing_zeros(__u32), __trailing_zeros(__u64);
__CGPU_CODE_IN_PLACE __u32 __ones(__u32), __ones(__u64);

__CGPU_ANY_WIDTH __llvm_ctlz(__T __value, bool) {
  return sizeof(__T) == 8 ? __leading_zeros(__u64(__value))
                          : __leading_zeros(__u32(__value)) - (32 - 8 * sizeof(__T));
}

__CGPU_ANY_WIDTH __llvm_cttz(__T __value, bool) {
  return sizeof(__T) == 8 ? __trailing_zeros(__u64(__value))
                          : __trailing_zeros(__u32(__value) | ~__u32(__T(-1)));
}

__CGPU_ANY_WIDTH __llvm_ctpop(__T __value) {
  return sizeof(__T) == 8 ? __ones(__u64(__value)) : __ones(__u32(__value));
}

__CGPU_CODE_IN_PLACE __s8 __with_sign(__u8 __value) {
  return __s8(__value);
}

__CGPU_CODE_IN_PLACE __s16 __with_sign(__u16 __value) {
  return __s16(__value);
}

__CGPU_CODE_IN_PLACE __s32 __with_sign(__u32 __value) {
  return __s32(__value);
}

__CGPU_CODE_IN_PLACE __s64 __with_sign(__u64 __value) {
  return __s64(__value);
}

__CGPU_ANY_WIDTH __llvm_abs(__T __value, bool) {
  return __with_sign(__value) < 0 ? __T(0 - __value) : __value;
}

__CGPU_ANY_WIDTH __llvm_smin(__T __left, __T __right) {
  return __with_sign(__left) < __with_sign(__right) ? __left : __right;
}

__CGPU_ANY_WIDTH __llvm_smax(__T __left, __T __right) {
  return __with_sign(__left) > __with_sign(__right) ? __left : __right;
}

__CGPU_ANY_WIDTH __llvm_umin(__T __left, __T __right) {
  return __left < __right ? __left : __right;
}

__CGPU_ANY_WIDTH __llvm_umax(__T __left, __T __right) {
  return __left > __right ? __left : __right;
}

__CGPU_ANY_WIDTH __llvm_usub_sat(__T __left, __T __right) {
  return __llvm_umax(__left, __right) - __right;
}

__CGPU_ANY_WIDTH __llvm_uadd_sat(__T __left, __T __right) {
  return __llvm_umin(__left, __T(~__right)) + __right;
}

template <class __T> __CGPU_CODE_IN_PLACE int __llvm_ucmp(__T __left, __T __right) {
  return (__left > __right) - (__left < __right);
}

template <class __T> __CGPU_CODE_IN_PLACE int __llvm_scmp(__T __left, __T __right) {
  return __llvm_ucmp(__with_sign(__left), __with_sign(__right));
}

__CGPU_ANY_WIDTH __llvm_fshl(__T __high, __T __low, __T __count) {
  __u32 __last = 8 * sizeof(__T) - 1, __shift = __count & __last;
  return __T(__high << __shift | __low >> 1 >> (__last - __shift));
}

__CGPU_ANY_WIDTH __llvm_fshr(__T __high, __T __low, __T __count) {
  __u32 __last = 8 * sizeof(__T) - 1, __shift = __count & __last;
  return __T(__T(__high << 1) << (__last - __shift) | __low >> __shift);
}

__CGPU_ANY_WIDTH __llvm_bswap(__T __value) {
  __T __swapped = 0;
  for (__u32 __byte = 0; __byte < sizeof(__T); __byte++)
    __swapped = __T(__swapped << 8 | (__value >> 8 * __byte & 0xff));
  return __swapped;
}

template <class __T>
__CGPU_CODE_IN_PLACE __pair<__T, bool> __llvm_umul_with_overflow(__T __left, __T __right) {
  __u64 __product = __u64(__left) * __right;
  return {__T(__product),
          sizeof(__T) == 8 ? __multiply_high(__left, __right) != 0 : __T(__product) != __product};
}

template <class __T>
__CGPU_CODE_IN_PLACE __pair<__T, bool> __llvm_uadd_with_overflow(__T __left, __T __right) {
  return {__T(__left + __right), __T(__left + __right) < __left};
}

/* An offset, so that the compiler still knows which memory the pointer is in. */
__CGPU_CODE_IN_PLACE __address __llvm_ptrmask(__address __pointer, __u64 __mask) {
  return __pointer - (__u64(__pointer) & ~__mask);
}

/* A `va_list` is the address of the next argument. */
__CGPU_CODE_IN_PLACE void __llvm_va_start(__address __list, __address __packed) {
  *(__address_in_memory *)__list = __packed;
}

__CGPU_CODE_IN_PLACE void __llvm_va_copy(__address __to, __address __from) {
  __llvm_va_start(__to, *(__address_in_memory *)__from);
}

#if !__CGPU_CODE_FOR_NVCC
template <int __align>
__CGPU_CODE_IN_PLACE void __llvm_memcpy(__address __to, __address __from, __u64 __count, bool) {
  typedef __lanes<char, __align> __aligned;
  __builtin_memcpy((__aligned *)__to, (__aligned *)__from, __count);
}

template <int __align>
__CGPU_CODE_IN_PLACE void __llvm_memset(__address __to, __u8 __value, __u64 __count, bool) {
  typedef __lanes<char, __align> __aligned;
  __builtin_memset((__aligned *)__to, __value, __count);
}
#else
template <int __align>
__CGPU_CODE_IN_PLACE void __llvm_memcpy(__address __to, __address __from, __u64 __count, bool) {
  ::__nvvm_memcpy((__u8 *)__to, (__u8 *)__from, __count, __align);
}

template <int __align>
__CGPU_CODE_IN_PLACE void __llvm_memset(__address __to, __u8 __value, __u64 __count, bool) {
  ::__nvvm_memset((__u8 *)__to, __value, __count, __align);
}
#endif
