// The variables with which a direct program started, for code that must not need the host.
#ifndef CGPU_INTERNAL_ENVIRONMENT_H
#define CGPU_INTERNAL_ENVIRONMENT_H

#include "gpu.h"

// Set by crt1. It is null in an offloading program.
GPU_SHARED_STATE char **__cgpu_first_environment;

#endif
