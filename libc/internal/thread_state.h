// What each thread has for itself, and finds cleared when a direct program starts.
//
// Link-time optimisation drops a variable that the program never reads, with every store to it. So
// neither crt1 nor a function that sets errno costs such a program any shared memory.
#ifndef CGPU_INTERNAL_THREAD_STATE_H
#define CGPU_INTERNAL_THREAD_STATE_H

#include "gpu/per_thread.h"

GPU_SHARED_STATE GPU_PER_THREAD(int, __cgpu_errno);
// A locale_choice. In a kernel without crt1 it starts with any value.
GPU_SHARED_STATE GPU_PER_THREAD(unsigned char, __cgpu_own_locale);
// Whether a longjmp is on its way to its setjmp.
GPU_SHARED_STATE GPU_PER_THREAD(unsigned char, __cgpu_is_jumping);

#ifdef __AMDGCN__
enum { ARENA_BYTES = 8 << 10 };

typedef char __attribute__((address_space(5))) * on_stack;

// What is left of the part of a kernel's stack that `alloca` takes from. These are no pointers,
// since a link would keep the stores of those.
struct arena {
  uint32_t top, end;
};
GPU_SHARED_STATE GPU_PER_THREAD(struct arena, __cgpu_arena);

// For a kernel, as it begins.
#define THREAD_STATE_KEEP_ARENA()                                                                  \
  _Alignas(16) char arena[ARENA_BYTES];                                                            \
  const uint32_t arena_start = (uint32_t)(uintptr_t)(on_stack)arena;                               \
  GPU_OWN(__cgpu_arena) = (struct arena) {                                                         \
    arena_start, arena_start + ARENA_BYTES                                                         \
  }
#else
#define THREAD_STATE_KEEP_ARENA() (void)0
#endif

static inline void thread_state_clear(void) {
  GPU_OWN(__cgpu_errno) = 0;
  GPU_OWN(__cgpu_own_locale) = 0;
  GPU_OWN(__cgpu_is_jumping) = 0;
}

#endif
