#ifndef CGPU_LAUNCHER_GUARDED_H
#define CGPU_LAUNCHER_GUARDED_H

#include "target.h"

// A target's `allocate_guarded`, on the GPU that the driver has chosen.
struct region allocate_guarded_on_gpu(size_t size);

#endif
