/* cgpu_start for CUDA and HIP. */
#pragma GCC system_header
#include <cgpu.h>
#include <errno.h>
#include <stdlib.h>

#ifdef __HIP__
#include <hip/hip_runtime_api.h>
#define __CGPU_RUNTIME(name) hip##name
#define __CGPU_LANGUAGE_NAME "HIP"
#else
#define __CGPU_RUNTIME(name) cuda##name
#if __CGPU_NVCC
#define __CGPU_LANGUAGE_NAME "nvcc"
#else
#define __CGPU_LANGUAGE_NAME "CUDA"
#endif
#endif

/* The memory is the program's own, so a reset of the device cannot take it from the server. */
static inline void *__cgpu_allocate(size_t __size) {
  const size_t __page = 65536;
  __size = (__size + __page - 1) / __page * __page;
  void *__memory = aligned_alloc(__page, __size);
  if (__memory &&
      __CGPU_RUNTIME(HostRegister)(__memory, __size, __CGPU_RUNTIME(HostRegisterMapped))) {
    free(__memory);
    return NULL;
  }
  return __memory;
}

static __global__ void __cgpu_attach_kernel(void *__channel, int *__result) {
  int __status = cgpu_attach(__channel);
  if (__result)
    *__result = __status;
}

/* Without <<<>>>, which keeps its values in a thread-local stack. HIP has destroyed that by the
   time that an exit handler runs. */
static inline void __cgpu_launch_attach(void *__channel, int *__result) {
  void *__arguments[] = {&__channel, &__result};
  (void)__CGPU_RUNTIME(LaunchKernel)((const void *)__cgpu_attach_kernel, dim3(1), dim3(1),
                                     __arguments, 0, 0);
}

static inline void __cgpu_attach(void *__channel, int *__result) {
  void *__mapped = NULL;
  if (__CGPU_RUNTIME(HostGetDevicePointer)(&__mapped, __channel, 0)) {
    /* Expected after a reset, and no error of the program's. */
    (void)__CGPU_RUNTIME(GetLastError)();
    return;
  }
  char *__mapped_result = (char *)__mapped + ((char *)__result - (char *)__channel);
  __cgpu_launch_attach(__mapped, (int *)__mapped_result);
  (void)__CGPU_RUNTIME(StreamSynchronize)(0);
}

/* The errno value for what a runtime says of a device's kernels. CUDA and HIP number their errors
   alike, and those of a kernel that has failed are in one hundred. */
static inline int __cgpu_device_error(__CGPU_RUNTIME(Error_t) __status) {
  if (!__status || __status == __CGPU_RUNTIME(ErrorNotReady))
    return 0;
  if (__status == __CGPU_RUNTIME(ErrorMemoryAllocation))
    return ENOMEM;
  if (__status >= __CGPU_RUNTIME(ErrorStreamCaptureUnsupported) &&
      __status <= __CGPU_RUNTIME(ErrorStreamCaptureWrongThread))
    return EBUSY;
  return __status / 100 == __CGPU_RUNTIME(ErrorIllegalAddress) / 100 ? ENOTRECOVERABLE : ENODEV;
}

static inline int __cgpu_finish(int __device, bool __detaches) {
  int __current = __device;
  (void)__CGPU_RUNTIME(GetDevice)(&__current);
  (void)__CGPU_RUNTIME(SetDevice)(__device);
  if (__detaches)
    __cgpu_launch_attach(NULL, NULL);
  int __error = __cgpu_device_error(__CGPU_RUNTIME(DeviceSynchronize)());
  (void)__CGPU_RUNTIME(SetDevice)(__current);
  return __error;
}

static inline int __cgpu_wait(int __device) {
  return __cgpu_finish(__device, false);
}

static inline void __cgpu_detach(int __device) {
  (void)__cgpu_finish(__device, true);
}

#ifdef __HIP__
/* HIP 5.2 has neither this function nor the name of its limit. */
static hipError_t __cgpu_set_limit(hipLimit_t, size_t)
    __attribute__((weakref("hipDeviceSetLimit")));
#endif

/* A kernel whose need the linker cannot tell, such as one that calls `exit`, gets only this limit.
   `printf` alone can overflow the default of 1 KiB. */
static inline bool __cgpu_reserve_stack(void) {
  const size_t __least = 2048;
  size_t __size = 0;
#ifdef __HIP__
  const hipLimit_t __stack = (hipLimit_t)0;
  if (!__cgpu_set_limit)
    return true;
  if (hipDeviceGetLimit(&__size, __stack)) {
    /* This HIP has no such limit, which is no error of the program's. */
    (void)hipGetLastError();
    return true;
  }
  return __size >= __least || !__cgpu_set_limit(__stack, __least);
#else
  return !cudaDeviceGetLimit(&__size, cudaLimitStackSize) &&
         (__size >= __least || !cudaDeviceSetLimit(cudaLimitStackSize, __least));
#endif
}

static inline int cgpu_start(void) {
  const __cgpu_runtime __runtime = {__CGPU_LANGUAGE_NAME, __cgpu_allocate, __cgpu_attach,
                                    __cgpu_detach, __cgpu_wait};
  int __device = 0;
  int __error = ENODEV;
  if (!__CGPU_RUNTIME(GetDevice)(&__device))
    __error = __cgpu_reserve_stack() ? __cgpu_host_serve_runtime(&__runtime, __device) : ENOMEM;
  /* Once a kernel has failed, so does every step above, and that is the cause to give. */
  int __cause = __error ? __cgpu_device_error(__CGPU_RUNTIME(StreamQuery)(0)) : 0;
  return __cause ? __cause : __error;
}

#undef __CGPU_LANGUAGE_NAME
#undef __CGPU_RUNTIME
