/* Starts the host services (printf, files, assert, exit) in an OpenMP, CUDA, HIP or nvcc program.

   int cgpu_start(void) starts them for the current device, until the program ends.
   int cgpu_flush(void) waits for the kernels of CUDA and HIP, and until all output is written.
   int cgpu_stop(void) writes the output so far and stops the services. It waits for no kernel, and
   the program's end then waits for none.

   Each returns 0, or an errno value. ENOTRECOVERABLE says that the device has failed. */
#ifndef __CGPU_HOST_H
#define __CGPU_HOST_H
#pragma GCC system_header
#include <cgpu-support/host.h>
#include <cgpu-support/language.h>

#if __CGPU_OPENMP
#include <cgpu-support/start_openmp.h>
#elif __CGPU_OFFLOADING
#include <cgpu-support/start_cuda.h>
#else
#error "cgpu: include <cgpu_host.h> in a file that is compiled as OpenMP, CUDA or HIP"
#endif

static __inline__ int cgpu_flush(void) {
  return __cgpu_host_flush();
}

static __inline__ int cgpu_stop(void) {
  return __cgpu_host_stop();
}

#endif
