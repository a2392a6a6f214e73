/* nvcc has no pragma that gives a header's declarations the device's side, but a second declaration
   does. These macros write one from a name alone. A program's macros may have kept that name out of
   the header, so it is also declared as a structure, which a function or a variable hides. */
#ifndef __CGPU_NVCC_USER_LIBRARY_H
#define __CGPU_NVCC_USER_LIBRARY_H
#pragma GCC system_header

#include <cgpu-support/nvcc.h>
#include <cgpu-support/nvcc_heap.h>

/* nvcc also remarks on a friend that is no template, a variable that changes sides, and the name of
   something deprecated. */
#define __CGPU_BEGIN_ADDING_SIDES                                                                  \
  __CGPU_BEGIN_REDECLARING                                                                         \
  _Pragma("nv_diag_suppress 1215, 1301, 1444, 20042") _Pragma("GCC diagnostic push")               \
      _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"") extern "C++" {
#define __CGPU_END_ADDING_SIDES                                                                    \
  }                                                                                                \
  _Pragma("GCC diagnostic pop") __CGPU_END_REDECLARING

/* A class template that declares the function again, as its friend, when it is given its type. */
#define __CGPU_PREPARE_FUNCTION(name)                                                              \
  struct name;                                                                                     \
  template <class> struct __cgpu_side_of_##name {};                                                \
  __CGPU_FOR_TYPE(name, (__Parameters...))                                                         \
  __CGPU_FOR_TYPE(name, (__Parameters..., ...))                                                    \
  __CGPU_FOR_NOEXCEPT_TYPE(name, (__Parameters...) noexcept)                                       \
  __CGPU_FOR_NOEXCEPT_TYPE(name, (__Parameters..., ...) noexcept)

#define __CGPU_FOR_TYPE(name, parameters)                                                          \
  template <class __Result, class... __Parameters>                                                 \
  struct __cgpu_side_of_##name<__Result parameters> {                                              \
    friend __CGPU_BOTH_SIDES __Result name parameters;                                             \
  };

#ifdef __cpp_noexcept_function_type
#define __CGPU_FOR_NOEXCEPT_TYPE __CGPU_FOR_TYPE
#else
#define __CGPU_FOR_NOEXCEPT_TYPE(name, parameters)
#endif

#define __CGPU_ADD_FUNCTION(name)                                                                  \
  static_assert(sizeof(__cgpu_side_of_##name<__typeof__(name)>), "");

#if __CGPU_DEVICE_PASS
#define __CGPU_ADD_VARIABLE(name)                                                                  \
  struct name;                                                                                     \
  extern __CGPU_DEVICE __typeof__(name) name;
#else
#define __CGPU_ADD_VARIABLE(name)
#endif

/* For a library that calls `malloc`, which the file itself may not. */
#if __CGPU_DEVICE_PASS
#define __CGPU_BRING_HEAP                                                                          \
  __attribute__((used)) inline __CGPU_DEVICE void __cgpu_heap_for_libraries(void) {                \
    __cgpu_bring_heap<__cgpu_region>();                                                            \
  }
#else
#define __CGPU_BRING_HEAP
#endif

#endif
