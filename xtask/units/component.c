// One component of the library. Starting Clang costs more than compiling a function, so the build
// writes sources.h, which includes them all.

// OpenMP makes a pass for the host first, which has nothing to compile.
#if !defined(_OPENMP) || defined(__NVPTX__) || defined(__AMDGPU__)
#ifdef _OPENMP
#pragma omp begin declare target device_type(nohost)
#endif

#define __CGPU_LIBRARY
#include "sources.h"

#ifdef _OPENMP
#pragma omp end declare target
#endif
#endif
