/* NVRTC has no headers of its own. This stands for language.h, and for what the others take from
   the compiler's headers. */
#ifndef __CGPU_INLINE_NVRTC_H
#define __CGPU_INLINE_NVRTC_H

#define __CGPU_DEVICE __device__
#define __CGPU_BOTH_SIDES __device__

#ifndef NULL
#define NULL 0
#endif

typedef long intmax_t;
typedef unsigned long uintmax_t;
typedef unsigned wint_t;

#include <cgpu-inline/code.h>

#include <cgpu-inline/arguments.h>

#endif
