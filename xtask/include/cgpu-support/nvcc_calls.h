/* What the inline forms share under nvcc and NVRTC, in the device's pass. */
#if !defined(__CGPU_NVCC_CALLS_H) && defined(__CUDA_ARCH__)
#define __CGPU_NVCC_CALLS_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#include <stdarg.h>
#include <stddef.h>
#endif

#define __CGPU_IN_PLACE static inline __attribute__((always_inline)) __CGPU_DEVICE

extern "C" {
__CGPU_DEVICE __attribute__((device_builtin)) float __nvvm_sin_approx_f(float);
__CGPU_DEVICE __attribute__((device_builtin)) void __nvvm_memcpy(unsigned char *, unsigned char *,
                                                                 size_t, int);
__CGPU_DEVICE __attribute__((device_builtin)) void __nvvm_memset(unsigned char *, unsigned char,
                                                                 size_t, int);
__CGPU_DEVICE unsigned __nv_isLocal_impl(const void *), __nv_isGlobal_impl(const void *);
}

extern "C++" {
namespace __cgpu {
/* The library's `va_list`: a generic pointer to the arguments. nvcc lays them out alike, but begins
   its list with their address in local memory. */
__CGPU_IN_PLACE void *__packed_arguments(va_list __list) {
  void *__generic;
  asm volatile("cvta.local.u64 %0, %1;" : "=l"(__generic) : "l"(*(void **)__list) : "memory");
  return __generic;
}

/* Device code has no `__builtin_constant_p`. But the compiler knows the sine of a large constant,
   where the GPU's approximation gives 0. A wrong answer would cost only speed. */
__CGPU_IN_PLACE bool __is_constant(size_t __count) {
  union {
    unsigned __bits;
    float __angle;
  } __large = {0x50000000U | ((unsigned)__count & 0xffffU)};
  return __nvvm_sin_approx_f(__large.__angle) != 0;
}

__CGPU_IN_PLACE bool __is_local(const void *__pointer) {
  return __nv_isLocal_impl(__pointer);
}

/* Whether a copy or a fill stays the compiler's own loads and stores. Past `__limit`, it does only
   where that may keep a local variable in registers. */
__CGPU_IN_PLACE bool __stays_in_place(size_t __count, size_t __limit, bool __has_local) {
  return __is_constant(__count) && (__count <= __limit || (__count <= 1024 && __has_local));
}

/* Whether a loop beats a call that cannot be inlined. With few lanes it does up to 64 bytes. */
__CGPU_IN_PLACE bool __is_too_short_to_call(size_t __count) {
  if (__count < 16)
    return true;
  if (__count >= 64)
    return false;
  unsigned __lanes;
  asm volatile("activemask.b32 %0; popc.b32 %0, %0;" : "=r"(__lanes));
  return __lanes < 16;
}

/* The functions with `inline-bytes`, as plain loads and stores. */
namespace __in_place {
__CGPU_IN_PLACE void *(memcpy)(void *__to, const void *__from, size_t __count) {
  __nvvm_memcpy((unsigned char *)__to, (unsigned char *)__from, __count, 1);
  return __to;
}

__CGPU_IN_PLACE void *(memset)(void *__to, int __value, size_t __count) {
  __nvvm_memset((unsigned char *)__to, (unsigned char)__value, __count, 1);
  return __to;
}

__CGPU_IN_PLACE void *(mempcpy)(void *__to, const void *__from, size_t __count) {
  return (char *)(memcpy)(__to, __from, __count) + __count;
}

__CGPU_IN_PLACE void *(memmove)(void *__to, const void *__from, size_t __count) {
  if (__to <= __from) {
    for (size_t __index = 0; __index < __count; __index++)
      ((char *)__to)[__index] = ((const char *)__from)[__index];
  } else {
    while (__count--)
      ((char *)__to)[__count] = ((const char *)__from)[__count];
  }
  return __to;
}

__CGPU_IN_PLACE void(bcopy)(const void *__from, void *__to, size_t __count) {
  (memmove)(__to, __from, __count);
}

__CGPU_IN_PLACE void(bzero)(void *__to, size_t __count) {
  (memset)(__to, 0, __count);
}
} // namespace __in_place
} // namespace __cgpu
}

#endif
