/* Whether this compile takes the library from headers. It leaves that to a linked recipe, if the
   flags have one too. */
#ifndef __CGPU_INLINE_LANGUAGE_H
#define __CGPU_INLINE_LANGUAGE_H
#pragma GCC system_header
#include <cgpu-support/language.h>

#if (__CGPU_NVCC || __CGPU_CLANG_CUDA) && __cplusplus >= 201103L
#if !__has_include(<cgpu-support/host.h>)
#define __CGPU_FROM_HEADERS 1
#endif
#endif

#endif
