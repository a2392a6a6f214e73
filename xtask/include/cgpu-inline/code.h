/* The library's functions for the vendor of this pass, in `__cgpu_inline`. */
#ifndef __CGPU_INLINE_CODE_H
#define __CGPU_INLINE_CODE_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include <cgpu-inline/translation.h>

__CGPU_BEGIN_CODE
extern "C++" {
namespace __cgpu_inline {
#ifdef __AMDGPU__
#include <cgpu-inline/amd_code.h>
#else
#include <cgpu-inline/nvidia_code.h>
#endif
} // namespace __cgpu_inline
}
__CGPU_END_CODE

#endif
