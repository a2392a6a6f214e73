// Gives each thread its copy of the program's _Thread_local variables.
//
// The first thread's copy is a variable, which the constructors and destructors use too, as they
// would in a process. The others lie in a row in memory from the launcher.
// The host needs none of this, since its threads have such variables.
#ifndef CGPU_STARTUP_THREAD_LOCALS_H
#define CGPU_STARTUP_THREAD_LOCALS_H

#include "internal/gpu.h"
#include "internal/launch.h"

// The link of a program that has such variables (xtask/src/program/rewrite/thread_locals.rs)
// gathers them into one structure, and replaces these four. In any other program all of this folds
// away.
GPU_SHARED_STATE uint64_t __cgpu_thread_locals_size(void) {
  return 0;
}

GPU_SHARED_STATE uint64_t __cgpu_thread_locals_alignment(void) {
  return 1;
}

GPU_SHARED_STATE void *__cgpu_thread_locals_first(void) {
  return 0;
}

// Gives each variable of a copy its first value.
GPU_SHARED_STATE void __cgpu_thread_locals_fill(void *copy) {
  (void)copy;
}

// Where the second thread's copy is.
static char *thread_locals_row;

// A launch has one dimension.
static inline uint64_t thread_locals_index(void) {
  return (uint64_t)gpu_block_in_grid().x * gpu_block_size().x + gpu_thread_in_block().x;
}

// For NVIDIA, LLVM 19 can crash on __builtin_align_up of a variable's address.
static inline char *thread_locals_aligned(void *memory) {
  return (char *)memory + (-(uintptr_t)memory & (__cgpu_thread_locals_alignment() - 1));
}

static inline char *thread_locals_in(char *row) {
  return row + (thread_locals_index() - 1) * __cgpu_thread_locals_size();
}

// The link puts a call of this at the start of each function that uses a variable.
GPU_SHARED_STATE void *__cgpu_thread_locals_own(void) {
  return thread_locals_index() == 0 ? thread_locals_aligned(__cgpu_thread_locals_first())
                                    : thread_locals_in(thread_locals_row);
}

// Before the constructors.
static inline void thread_locals_begin(struct cgpu_launch *launch) {
  if (__cgpu_thread_locals_size() == 0)
    return;
  launch->thread_local_bytes = __cgpu_thread_locals_size();
  __cgpu_thread_locals_fill(thread_locals_aligned(__cgpu_thread_locals_first()));
}

// Before main, in every thread.
static inline void thread_locals_enter(const struct cgpu_launch *launch) {
  if (__cgpu_thread_locals_size() == 0 || thread_locals_index() == 0)
    return;
  // The bytes that the first thread does not take leave room to align the row.
  char *row = thread_locals_aligned((void *)launch->thread_locals);
  __cgpu_thread_locals_fill(thread_locals_in(row));
  // All threads store the same address. On AMD a read of a constant may move ahead of any store, so
  // the barriers make its address, which comes from this variable, wait until the copy is filled.
  __asm__ volatile("" : : : "memory");
  __atomic_store_n(&thread_locals_row, row, __ATOMIC_RELAXED);
  __asm__ volatile("" : : : "memory");
}

#endif
