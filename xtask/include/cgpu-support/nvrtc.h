/* NVRTC has no headers of its own. This stands for language.h, and for what the others take from
   the compiler's headers. */
#ifndef __CGPU_NVRTC_H
#define __CGPU_NVRTC_H

#define __CGPU_DEVICE __device__
#define __CGPU_BOTH_SIDES __device__

/* NVRTC has nvcc's front end, so the linked recipe's supplements for nvcc serve it too. */
#if __has_include(<cgpu-support/host.h>)
#define __CGPU_NVCC 1
#define __CGPU_DEVICE_PASS 1
#define __SIZE_TYPE__ size_t
#endif

/* It would remark on their `#pragma GCC`, and on each function that a program does not call. */
#define __CGPU_BEGIN_QUIET _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 161, 177, 1675")
#define __CGPU_END_QUIET _Pragma("nv_diagnostic pop")

/* libcu++ defines the first two as well, and a program may include both. */
typedef long long intmax_t;
typedef unsigned long long uintmax_t;
typedef unsigned wint_t;

#include "nvcc_calls.h"

#include "arguments.h"

#endif
