#include <setjmp.h>

#if defined(__AMDGCN__)
#include "arena.h"
#include "early_returns.h"
#elif defined(__x86_64__)
#include "x86_64.h"
#elif defined(__aarch64__)
#include "aarch64.h"
#else
#include "early_returns.h"
#endif
