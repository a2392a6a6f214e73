/* The system's <math.h>, and then what CGPU_EXACT_MATH asks for. A nested header may be in the
   middle of declaring the vendor's functions, so only the source file's own #include counts. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include_next <math.h>

#if defined(CGPU_EXACT_MATH) && defined(__CUDACC_RTC__)
#include <cgpu_math.h>
#elif defined(CGPU_EXACT_MATH) && __INCLUDE_LEVEL__ == 1
#include <cgpu-support/language.h>
#if __CGPU_DEVICE_PASS
#include <cgpu_math.h>
#endif
#endif
