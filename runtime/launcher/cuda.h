// The parts of the NVIDIA target that have files of their own. Both need a loaded module.
#ifndef CGPU_LAUNCHER_CUDA_H
#define CGPU_LAUNCHER_CUDA_H

#include "target.h"

struct region cuda_allocate_guarded(int device, size_t size);

// Gathers, in device memory, the functions that the globals named `prefix`* point to.
struct cgpu_function_list cuda_find_functions(const struct target *target, const char *prefix);

#endif
