/* Which language is being compiled, and for which side. This is settled once, because Clang's own
   headers define and remove the compiler's macros as they go. */
#ifndef __CGPU_LANGUAGE_H
#define __CGPU_LANGUAGE_H
#pragma GCC system_header

/* __CGPU_CLANG_CUDA stands for HIP too. */
#if defined(__NVCC__) && defined(__CUDACC__)
#define __CGPU_NVCC 1
#elif defined(__HIP__) || (defined(__CUDA__) && !defined(__OPENMP_NVPTX__))
#define __CGPU_CLANG_CUDA 1
#elif defined(__clang__) && defined(_OPENMP)
#define __CGPU_OPENMP 1
#endif

#define __CGPU_OFFLOADING (__CGPU_NVCC || __CGPU_CLANG_CUDA || __CGPU_OPENMP)

/* The device's pass reads host code too, but emits none, so it may change what that code calls. */
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) ||                                   \
    (__CGPU_OPENMP && (defined(__NVPTX__) || defined(__AMDGPU__)))
#define __CGPU_DEVICE_PASS __CGPU_OFFLOADING
#endif

#if __CGPU_NVCC || __CGPU_CLANG_CUDA
#define __CGPU_DEVICE __attribute__((device))
#define __CGPU_BOTH_SIDES __attribute__((host)) __attribute__((device))
#else
#define __CGPU_DEVICE
#define __CGPU_BOTH_SIDES
#endif

#if __CGPU_NVCC
#define __CGPU_INLINE inline
#else
#define __CGPU_INLINE static __inline__ __attribute__((__always_inline__))
#endif

/* Makes an overload that can stand beside the vendor's function of the same type, and beats it. */
#define __CGPU_PREFERRED __attribute__((enable_if(true, "")))

#if __CGPU_DEVICE_PASS
#define __CGPU_QUOTE(text) #text
#define __CGPU_TEXT(macro) __CGPU_QUOTE(macro)
#define __CGPU_CLANG __CGPU_TEXT(__clang_major__.__clang_minor__.__clang_patchlevel__)
#include <cgpu-support/guard.h>
#endif

#endif
