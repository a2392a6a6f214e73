/* cgpu_start for OpenMP. */
#pragma GCC system_header
#include <cgpu.h>
#include <omp.h>

/* The runtime has it, but not every <omp.h>. */
#ifdef __cplusplus
extern "C"
#endif
    void *
    llvm_omp_target_alloc_host(size_t, int);

static __inline__ void *__cgpu_allocate(size_t __size) {
  return llvm_omp_target_alloc_host(__size, omp_get_default_device());
}

static __inline__ int __cgpu_attach_on(int __device, void *__channel) {
  /* As a number, since OpenMP would translate a pointer. */
  __UINTPTR_TYPE__ __address = (__UINTPTR_TYPE__)__channel;
  int __status = -1;
#pragma omp target device(__device) firstprivate(__address) map(tofrom : __status)
  {
#if __CGPU_DEVICE_PASS
    __status = cgpu_attach((void *)__address);
#else
    __status = __address ? -1 : 0;
#endif
  }
  return __status;
}

static __inline__ void __cgpu_attach(void *__channel, int *__result) {
  *__result = __cgpu_attach_on(omp_get_default_device(), __channel);
}

static __inline__ void __cgpu_detach(int __device) {
  (void)__cgpu_attach_on(__device, NULL);
}

static __inline__ int cgpu_start(void) {
  /* A target region has ended when the program goes on, or when its task has been waited for. */
  const struct __cgpu_runtime __runtime = {"OpenMP", __cgpu_allocate, __cgpu_attach, __cgpu_detach,
                                           NULL};
  int __device = omp_get_default_device();
  /* Regions that run on the host have its own C library. */
  if (__device < 0 || __device >= omp_get_num_devices())
    return 0;
  return __cgpu_host_serve_runtime(&__runtime, __device);
}
