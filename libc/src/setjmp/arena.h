// The memory of `alloca` and of arrays of variable length on AMD. The link of a direct program
// (xtask/src/program/rewrite/arena.rs) puts calls of these helpers in their place.
#ifndef CGPU_SETJMP_ARENA_H
#define CGPU_SETJMP_ARENA_H

#include "early_returns.h"

JUMP_HELPER on_stack __cgpu_arena_top(void) {
  return (on_stack)(uintptr_t)GPU_OWN(__cgpu_arena).top;
}

JUMP_HELPER void __cgpu_arena_rewind(on_stack top) {
  GPU_OWN(__cgpu_arena).top = (uint32_t)(uintptr_t)top;
}

JUMP_HELPER on_stack __cgpu_arena_take(uint64_t bytes, uint32_t alignment) {
  struct arena *arena = &GPU_OWN(__cgpu_arena);
  uint32_t start = __builtin_align_up(arena->top, alignment);
  if (start > arena->end || bytes > arena->end - start)
    jump_refuse("alloca and arrays of variable length have 8 KiB in all on an AMD GPU, and this "
                "thread needs more; use malloc\n");
  arena->top = start + (uint32_t)bytes;
  return (on_stack)(uintptr_t)start;
}

#endif
