/* CGPU_HEAP_SIZE(bytes); at file scope, in one file of a program, replaces the default heap. */
#ifndef __CGPU_HEAP_H
#define __CGPU_HEAP_H
#pragma GCC system_header

#ifdef __cplusplus
#define __CGPU_HEAP_LINKAGE extern "C"
#define __CGPU_HEAP_ASSERT static_assert
#else
#define __CGPU_HEAP_LINKAGE
#define __CGPU_HEAP_ASSERT _Static_assert
#endif

/* The macros of language.h are defined in offloading programs only. */
#if __CGPU_NVCC || __CGPU_CLANG_CUDA
#define __CGPU_HEAP_DEFINE(definition) __CGPU_HEAP_LINKAGE __CGPU_DEVICE definition
#elif __CGPU_OPENMP && __CGPU_DEVICE_PASS
#define __CGPU_HEAP_DEFINE(definition)                                                             \
  _Pragma("omp begin declare target")                                                              \
      __CGPU_HEAP_LINKAGE definition _Pragma("omp end declare target")
#elif __CGPU_OPENMP
#define __CGPU_HEAP_DEFINE(definition)
#else
#define __CGPU_HEAP_DEFINE(definition) __CGPU_HEAP_LINKAGE definition
#endif

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
#include <cgpu-support/nvcc_heap.h>
#define __CGPU_HEAP_NO_DEFAULT                                                                     \
  extern "C++" {                                                                                   \
  static inline __attribute__((unused)) __CGPU_DEVICE void __cgpu_choose_heap(__cgpu_region *) {}  \
  }
#else
#define __CGPU_HEAP_NO_DEFAULT
#endif

#define CGPU_HEAP_SIZE(bytes)                                                                      \
  __CGPU_HEAP_DEFINE(char *__cgpu_heap_memory(void) {                                              \
    static char __memory[bytes] __attribute__((__aligned__(16)));                                  \
    return __memory;                                                                               \
  })                                                                                               \
  __CGPU_HEAP_DEFINE(__SIZE_TYPE__ __cgpu_heap_size(void) { return (bytes); })                     \
  __CGPU_HEAP_NO_DEFAULT                                                                           \
  __CGPU_HEAP_ASSERT((bytes) >= 1 << 16, "CGPU_HEAP_SIZE takes a number of bytes, from 65536 up")

#endif
