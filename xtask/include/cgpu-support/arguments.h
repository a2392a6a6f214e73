/* Packs the arguments of `snprintf` and its kin, with no variadic function. */
#ifndef __CGPU_ARGUMENTS_H
#define __CGPU_ARGUMENTS_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if !__CGPU_CLANG_CUDA
#define __CGPU_COPY __cgpu::__in_place::memcpy
#define __CGPU_MEMBER __CGPU_DEVICE __attribute__((always_inline))
#else
#define __CGPU_COPY __builtin_memcpy
#define __CGPU_MEMBER __CGPU_BOTH_SIDES __attribute__((always_inline))

/* Under Clang the functions have 32 more parameters, each with a default. */
#define __CGPU_SLOT(number) __cgpu_inline::__argument __slot##number = {}
#define __CGPU_SLOTS                                                                               \
  __CGPU_SLOT(0), __CGPU_SLOT(1), __CGPU_SLOT(2), __CGPU_SLOT(3), __CGPU_SLOT(4), __CGPU_SLOT(5),  \
      __CGPU_SLOT(6), __CGPU_SLOT(7), __CGPU_SLOT(8), __CGPU_SLOT(9), __CGPU_SLOT(10),             \
      __CGPU_SLOT(11), __CGPU_SLOT(12), __CGPU_SLOT(13), __CGPU_SLOT(14), __CGPU_SLOT(15),         \
      __CGPU_SLOT(16), __CGPU_SLOT(17), __CGPU_SLOT(18), __CGPU_SLOT(19), __CGPU_SLOT(20),         \
      __CGPU_SLOT(21), __CGPU_SLOT(22), __CGPU_SLOT(23), __CGPU_SLOT(24), __CGPU_SLOT(25),         \
      __CGPU_SLOT(26), __CGPU_SLOT(27), __CGPU_SLOT(28), __CGPU_SLOT(29), __CGPU_SLOT(30),         \
      __CGPU_SLOT(31)
#define __CGPU_SLOT_NAMES                                                                          \
  __slot0, __slot1, __slot2, __slot3, __slot4, __slot5, __slot6, __slot7, __slot8, __slot9,        \
      __slot10, __slot11, __slot12, __slot13, __slot14, __slot15, __slot16, __slot17, __slot18,    \
      __slot19, __slot20, __slot21, __slot22, __slot23, __slot24, __slot25, __slot26, __slot27,    \
      __slot28, __slot29, __slot30, __slot31

#define __CGPU_IN_PLACE inline __attribute__((always_inline))
#endif

extern "C++" {
namespace __cgpu_inline {
/* Overloading gives the promotions of a variadic call. */
struct __argument {
  unsigned long long __bits;
  unsigned __size;

  __CGPU_MEMBER __argument() : __bits(0), __size(0) {}
  __CGPU_MEMBER __argument(int __value) : __bits(__value), __size(4) {}
  __CGPU_MEMBER __argument(unsigned __value) : __bits(__value), __size(4) {}
  __CGPU_MEMBER __argument(long __value) : __bits(__value), __size(8) {}
  __CGPU_MEMBER __argument(unsigned long __value) : __bits(__value), __size(8) {}
  __CGPU_MEMBER __argument(long long __value) : __bits(__value), __size(8) {}
  __CGPU_MEMBER __argument(unsigned long long __value) : __bits(__value), __size(8) {}
  __CGPU_MEMBER __argument(double __value) : __size(8) {
    __CGPU_COPY(&__bits, &__value, 8);
  }
#if __CGPU_CLANG_CUDA
  __CGPU_MEMBER __argument(long double __value) : __argument(double(__value)) {}
#endif
  __CGPU_MEMBER __argument(decltype(nullptr)) : __argument(0L) {}

  template <class __T> __CGPU_MEMBER __argument(__T *__pointer) : __argument((long)__pointer) {}

  template <class __T, char (*)[__is_enum(__T) ? 1 : -1] = nullptr>
  __CGPU_MEMBER __argument(__T __value) : __argument((__underlying_type(__T))__value) {}
};

template <unsigned __most> struct __packed_arguments {
  alignas(8) char __bytes[8 * (__most ? __most : 1)];
  unsigned __end = 0;

  template <class... __All> __CGPU_MEMBER __packed_arguments(__All... __all) {
    const bool __in_order[] = {true, (__add(__all), true)...};
    (void)__in_order;
  }

  /* NVIDIA aligns each argument to its size, and AMD to 4. */
  __CGPU_MEMBER void __add(__argument __next) {
#ifndef __AMDGPU__
    __end += __next.__size == 8 ? __end % 8 : 0;
#endif
    if (__next.__size == 8)
      __CGPU_COPY(__bytes + __end, &__next.__bits, 8);
    else if (__next.__size == 4)
      __CGPU_COPY(__bytes + __end, &__next.__bits, 4);
    __end += __next.__size;
  }
};
} // namespace __cgpu_inline
}

#endif
