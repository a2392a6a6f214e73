/* The functions that the host has too, for this pass, in `__cgpu_inline::__portable`. */
#ifndef __CGPU_INLINE_PORTABLE_CODE_H
#define __CGPU_INLINE_PORTABLE_CODE_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "translation.h"

__CGPU_BEGIN_CODE
extern "C++" {
namespace __cgpu_inline {
namespace __portable {
#if __CGPU_CODE_FOR_HOST
#include "host_portable_code.h"
#elif defined(__AMDGPU__)
#include "amd_portable_code.h"
#else
#include "nvidia_portable_code.h"
#endif
} // namespace __portable
} // namespace __cgpu_inline
}
__CGPU_END_CODE

#endif
