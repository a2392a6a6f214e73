// The state of one thread as it runs one test.
#ifndef CGPU_HARNESS_CONTEXT_H
#define CGPU_HARNESS_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef TEST_ON_GLIBC
#include "glibc.h"
#else
#include <cgpu.h>
#endif

// Helpers are not inlined, which keeps the programs quick to compile for many GPUs.
#define TEST_HELPER static __attribute__((noinline, unused))

enum {
  TEST_MAX_THREADS = 256,
  SWEEP_BUFFERS = 2,
  SWEEP_MAX_LENGTH = 6000,
  SWEEP_MAX_STACK_LENGTH = 1104,
  // How much larger than the case's length a buffer may be.
  SWEEP_SLACK = 64,
  SWEEP_ALIGNMENTS = 16,
  SWEEP_GUARD_BYTES = 32,
  SWEEP_OVERHEAD = SWEEP_SLACK + SWEEP_ALIGNMENTS + 2 * SWEEP_GUARD_BYTES,
};

enum sweep_place { SWEEP_GLOBAL, SWEEP_STACK, SWEEP_AFTER_GUARD_PAGE, SWEEP_BEFORE_GUARD_PAGE };

struct sweep_buffer {
  enum sweep_place place;
  unsigned alignment;
  // The buffer together with its guard bytes.
  char *extent;
  size_t extent_size;
};

// The current case of a sweep. Tests read `length` and `marker`.
struct sweep {
  size_t length;
  // A byte that new buffers do not hold, though their guard bytes may. Sometimes it is zero.
  char marker;
  unsigned long cases_begun;
  unsigned buffers_used;
  struct sweep_buffer buffers[SWEEP_BUFFERS];
};

struct test {
  unsigned long thread;
  unsigned long thread_count;
  // Multiplies the number of cases.
  unsigned long scale;
  // A sweep takes one case in this many.
  unsigned long stride;
  // Memory with unmapped pages directly before and after it, or null.
  char *guarded;
  size_t guarded_size;

  const char *name;
  uint32_t random;
  bool checked;
  bool failed;
  bool not_applicable;
  const char *skip_reason;
  // Shared by all threads.
  unsigned *failures_seen;
  const char *note_label;
  long note_value;

  struct sweep sweep;
  // This structure lives on its thread's stack, and so do these.
  _Alignas(
      SWEEP_ALIGNMENTS) char stack_memory[SWEEP_BUFFERS][SWEEP_MAX_STACK_LENGTH + SWEEP_OVERHEAD];
};

#endif
