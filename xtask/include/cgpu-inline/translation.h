/* All that a translation of the library is written in and called through, for this pass. */
#ifndef __CGPU_INLINE_TRANSLATION_H
#define __CGPU_INLINE_TRANSLATION_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if __CGPU_DEVICE_PASS || defined(__CUDACC_RTC__)
#define __CGPU_CODE_SIDE __CGPU_DEVICE
#if !__CGPU_CLANG_CUDA
#define __CGPU_CODE_FOR_NVCC 1
#include <cgpu-support/nvcc_calls.h>
#endif
#else
#define __CGPU_CODE_SIDE
#define __CGPU_CODE_FOR_HOST 1
#endif

/* NVRTC has no system headers, and would remark on the translation's unused values and labels. */
#ifdef __CUDACC_RTC__
#define __CGPU_BEGIN_CODE                                                                          \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 111, 128, 177, 549, 550")
#define __CGPU_END_CODE _Pragma("nv_diagnostic pop")
#else
#define __CGPU_BEGIN_CODE
#define __CGPU_END_CODE
#endif

__CGPU_BEGIN_CODE
extern "C++" {
namespace __cgpu_inline {
#include "operations.h"

#include "reals.h"

#if __CGPU_CODE_FOR_HOST
#include "host_operations.h"
#elif defined(__AMDGPU__)
#include "amd_operations.h"
#else
#include "nvidia_operations.h"
#endif

/* The translation has one type for all pointers, no signed integers, and pairs for structures. */
template <class __T> __CGPU_CODE_IN_PLACE __T __plain(__T __value) {
  return __value;
}

template <class __T> __CGPU_CODE_IN_PLACE __address __plain(__T *__pointer) {
  return (__address)__pointer;
}

__CGPU_CODE_IN_PLACE __f32 __plain(float __value) {
  return __hidden(__bits<__f32>(__value));
}

__CGPU_CODE_IN_PLACE __f64 __plain(double __value) {
  return __hidden(__bits<__f64>(__value));
}

template <class __Result, class __Word>
__CGPU_CODE_IN_PLACE __Result __typed(__floating<__Word> __value) {
  return __number(__hidden(__value));
}

template <class __Result, class __T> __CGPU_CODE_IN_PLACE __Result __typed(__T __value) {
  return (__Result)__value;
}

template <class __Result, class __First, class __Second>
__CGPU_CODE_IN_PLACE __Result __typed(__pair<__First, __Second> __value) {
  return __bits<__Result>(__value);
}
} // namespace __cgpu_inline
}
__CGPU_END_CODE

#endif
