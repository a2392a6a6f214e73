/* What lets host code deduce the type of `&strlen` although the device has an overload. */
#ifndef __CGPU_OVERLOAD
#pragma GCC system_header

#if __clang_major__ >= 18
/* Clang picks the function of the caller's own side, before one for both sides. */
#define __CGPU_OVERLOAD __CGPU_BOTH_SIDES
#define __CGPU_SPARES_ADDRESS
#else
/* Earlier ones need the overload to have no address. This holds only when Clang checks a call. */
#define __CGPU_OVERLOAD __CGPU_DEVICE
#define __CGPU_SPARES_ADDRESS __attribute__((__enable_if__(__builtin_is_constant_evaluated(), "")))
#endif
#endif
