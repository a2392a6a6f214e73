// The part of the NVIDIA target that has a file of its own. It needs a loaded module.
#ifndef CGPU_LAUNCHER_CUDA_H
#define CGPU_LAUNCHER_CUDA_H

#include "target.h"

// Gathers, in device memory, the functions that the globals named `prefix`* point to.
struct cgpu_function_list cuda_find_functions(const struct target *target, const char *prefix);

#endif
