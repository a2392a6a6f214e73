// State of which each thread has its own copy. A GPU has no thread-local storage, so there it is an
// array in the block's shared memory. Only a kernel that uses the array reserves it, and it starts
// with whatever an earlier block left there.
//
//   static GPU_PER_THREAD(int, depth);
//   GPU_OWN(depth) = 0;
#ifndef CGPU_INTERNAL_GPU_PER_THREAD_H
#define CGPU_INTERNAL_GPU_PER_THREAD_H

#include "../gpu.h"

#if defined(__NVPTX__) || defined(__AMDGCN__)

enum { GPU_MOST_THREADS_IN_BLOCK = 1024 };

#define GPU_PER_THREAD(type, name)                                                                 \
  __typeof__(type) __attribute__((address_space(3))) (name)[GPU_MOST_THREADS_IN_BLOCK]             \
      __attribute__((loader_uninitialized))
#define GPU_OWN(name) (*(__typeof_unqual__((name)[0]) *)&(name)[gpu_index_in_block()])

#else

#define GPU_PER_THREAD(type, name) _Thread_local __typeof__(type) name
#define GPU_OWN(name) (name)

#endif

#endif
