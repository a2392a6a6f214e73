/* What the declarations for nvcc share. */
#ifndef __CGPU_NVCC_H
#define __CGPU_NVCC_H
#pragma GCC system_header

#include <stdarg.h>
#include <stddef.h>

/* nvcc remarks on a declaration that adds the device side, or before C++17 leaves out `noexcept`.
 */
#define __CGPU_BEGIN_REDECLARING                                                                   \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 541, 20039, 20040")
#define __CGPU_END_REDECLARING _Pragma("nv_diagnostic pop")

/* From C++17 `noexcept` is part of a function's type, which a redeclaration must keep. */
#ifdef __cpp_noexcept_function_type
#define __CGPU_THROWS_AS(call) noexcept(noexcept(call))
#else
#define __CGPU_THROWS_AS(call)
#endif

#endif
