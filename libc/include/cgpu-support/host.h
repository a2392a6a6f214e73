/* What <cgpu_host.h> asks of libcgpu-host.a. */
#ifndef __CGPU_SUPPORT_HOST_H
#define __CGPU_SUPPORT_HOST_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What only the language's own runtime can do, for the current device unless one is named. */
struct __cgpu_runtime {
  /* Each language has device code of its own, and this tells them apart. */
  const char *name;
  /* Host memory that kernels can reach, aligned to 128 bytes, or NULL. */
  void *(*allocate)(size_t size);
  /* Runs a kernel that stores what cgpu_attach returns. Both pointers are into that memory. */
  void (*attach)(void *channel, int *result);
  /* Runs a kernel that calls cgpu_attach(NULL). */
  void (*detach)(int device);
  /* Waits for all kernels, and gives 0 or an errno value. It is NULL where no kernel is left
     running at the program's end. Otherwise the memory must outlast the runtime. */
  int (*wait)(int device);
};

int __cgpu_host_serve_runtime(const struct __cgpu_runtime *runtime, int device);
int __cgpu_host_flush(void);
int __cgpu_host_stop(void);

/* For objects that were compiled with an earlier <cgpu_host.h>. */
struct __cgpu_language {
  void *(*allocate)(size_t size);
  void (*attach)(void *channel, int *result);
  void (*wait)(int device);
};

int __cgpu_host_serve(const struct __cgpu_language *language, int device, const char *name,
                      void (*detach)(int device));
int __cgpu_host_start(const struct __cgpu_language *language, int device);

#ifdef __cplusplus
}
#endif

#endif
