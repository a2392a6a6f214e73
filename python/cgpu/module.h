/* What linking.py puts before a module's source. NVRTC needs no header for `printf` and `malloc`,
   and without these two they would quietly stay the vendor's. */
#include <cgpu.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __CGPU_MODULE_HEAP_SIZE
CGPU_HEAP_SIZE(__CGPU_MODULE_HEAP_SIZE);
#endif

extern "C" __global__ void __cgpu_attach_kernel(void *__channel, int *__result) {
  *__result = cgpu_attach(__channel);
}
