/* C++'s wider forms of `div`. Without them device code would narrow its arguments to int. */
#pragma GCC system_header

#if __CGPU_NVCC
#include <cgpu-support/div.h>
#else
extern "C++" {
inline __CGPU_DEVICE ldiv_t div(long __dividend, long __divisor) {
  return ldiv(__dividend, __divisor);
}

inline __CGPU_DEVICE lldiv_t div(long long __dividend, long long __divisor) {
  return lldiv(__dividend, __divisor);
}
}
#endif
