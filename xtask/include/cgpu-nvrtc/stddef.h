/* <stddef.h> for NVRTC, which knows `size_t`, `ptrdiff_t` and `NULL` by itself. */
#if __has_include_next(<stddef.h>)
#include_next <stddef.h>
#elif !defined(__CGPU_NVRTC_STDDEF_H)
#define __CGPU_NVRTC_STDDEF_H

typedef decltype(nullptr) nullptr_t;

#ifndef offsetof
#define offsetof(type, member) ((size_t)__INTADDR__(&((type *)0)->member))
#endif

#endif
