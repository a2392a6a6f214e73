/* Before 12.6, ptxas counts no stack for a variadic function in a whole program, and `snprintf`
   would overflow what a kernel leaves of the default. There a template takes its calls. */
#ifndef __CGPU_INLINE_NVCC_VARIADICS_H
#define __CGPU_INLINE_NVCC_VARIADICS_H
#pragma GCC system_header

#if __CGPU_DEVICE_PASS && !defined(__CUDACC_RDC__) &&                                              \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1206
#define __CGPU_VARIADICS_LACK_STACK 1
#include <cgpu-support/arguments.h>

extern "C++" {
namespace __cgpu_inline {
template <class __T, class...> struct __first {
  typedef __T __type;
};

template <class __T> __CGPU_DEVICE __T __some();
} // namespace __cgpu_inline
}

/* A call with an argument of any other type stays with the variadic function. */
#define __CGPU_FOR_PACKABLE                                                                        \
  template <class... __All,                                                                        \
            class = __cgpu_inline::__first<void, decltype(__cgpu_inline::__argument(               \
                                                     __cgpu_inline::__some<__All>()))...>>

/* With these, a program's own template is the more specialised. */
#define __CGPU_NOT_DEDUCED(...) typename __cgpu_inline::__first<__VA_ARGS__, __All...>::__type
#endif

#endif
