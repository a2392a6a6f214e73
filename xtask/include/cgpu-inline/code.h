/* The library's functions for the vendor of this pass, in `__cgpu_inline`. */
#ifndef __CGPU_INLINE_CODE_H
#define __CGPU_INLINE_CODE_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if !__CGPU_CLANG_CUDA
#include <cgpu-support/nvcc_calls.h>
#endif

/* NVRTC has no system headers, and would remark on the translation's unused values and labels. */
#ifdef __CUDACC_RTC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 111, 128, 177, 549, 550
#endif

extern "C++" {
namespace __cgpu_inline {
#include <cgpu-inline/operations.h>

#ifdef __AMDGPU__
#include <cgpu-inline/amd_operations.h>
#else
#include <cgpu-inline/nvidia_operations.h>
#endif

#ifdef __AMDGPU__
#include <cgpu-inline/amd_code.h>
#else
#include <cgpu-inline/nvidia_code.h>
#endif

/* The translation has one type for all pointers, no signed integers, and pairs for structures. */
template <class __T> __CGPU_CODE_IN_PLACE __T __plain(__T __value) {
  return __value;
}

template <class __T> __CGPU_CODE_IN_PLACE __address __plain(__T *__pointer) {
  return (__address)__pointer;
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

#ifdef __CUDACC_RTC__
#pragma nv_diagnostic pop
#endif

#endif
