// Chooses the cases of a sweep: a length, and a place and an alignment for each buffer.
//
//   while (sweep_next(test))
//     check_one_case(test);
#ifndef CGPU_HARNESS_SWEEP_H
#define CGPU_HARNESS_SWEEP_H

#include "check.h"
#include "context.h"
#include "random.h"
#include "sweep_buffers.h"

// The stages of a sweep. All lanes of a warp are in the same stage, with different lengths.
enum {
  SWEEP_SHORT_LENGTHS = 72,
  // Every pair of alignments, four times, with short lengths.
  SWEEP_PAIR_CASES = 4 * SWEEP_ALIGNMENTS * SWEEP_ALIGNMENTS,
  // Every length below this.
  SWEEP_DENSE_CASES = 321,
  // Each buffer is on the stack or not, at random.
  SWEEP_STACK_CASES = 64,
  SWEEP_LONG_CASES = 12,
  SWEEP_CASES = SWEEP_PAIR_CASES + SWEEP_DENSE_CASES + SWEEP_STACK_CASES + SWEEP_LONG_CASES,

  // Each of the two buffers, at each of the two guard pages.
  SWEEP_EDGES = 2 * SWEEP_BUFFERS,
  SWEEP_EDGE_DENSE_LENGTHS = 130,
  SWEEP_EDGE_LONG_LENGTHS = 6,
  SWEEP_EDGE_CASES = SWEEP_EDGES * (SWEEP_EDGE_DENSE_LENGTHS + SWEEP_EDGE_LONG_LENGTHS),
};

// Starts a case with buffers in global memory, or returns false after the last.
TEST_HELPER bool sweep_begin_case(struct test *test, unsigned long cases) {
  struct sweep *sweep = &test->sweep;
  sweep_release_buffers(test);
  if (test->failed || sweep->cases_begun >= cases * test->scale) {
    sweep->cases_begun = 0;
    return false;
  }
  sweep->cases_begun += test->stride;
  sweep->marker = (char)(random_one_in(test, 8) ? 0 : random_nonzero_byte(test));
  for (unsigned index = 0; index < SWEEP_BUFFERS; index++) {
    sweep->buffers[index].place = SWEEP_GLOBAL;
    sweep->buffers[index].alignment = (unsigned)random_below(test, SWEEP_ALIGNMENTS);
  }
  return true;
}

// Moves to the next case in global memory or on the stack. Returns false after the last, or after a
// failure.
TEST_HELPER bool sweep_next(struct test *test) {
  if (!sweep_begin_case(test, SWEEP_CASES))
    return false;
  struct sweep *sweep = &test->sweep;
  unsigned long number = (sweep->cases_begun - 1) % SWEEP_CASES;
  // Each thread starts at its own point of a stage that has an order.
  unsigned long staggered = number + 37 * test->thread;

  if (number < SWEEP_PAIR_CASES) {
    sweep->length = random_below(test, SWEEP_SHORT_LENGTHS);
    sweep->buffers[0].alignment = staggered % SWEEP_ALIGNMENTS;
    sweep->buffers[1].alignment = staggered / SWEEP_ALIGNMENTS % SWEEP_ALIGNMENTS;
  } else if (number < SWEEP_PAIR_CASES + SWEEP_DENSE_CASES) {
    sweep->length = staggered % SWEEP_DENSE_CASES;
  } else if (number < SWEEP_CASES - SWEEP_LONG_CASES) {
    sweep->length =
        random_below(test, number % 4 == 0 ? SWEEP_MAX_STACK_LENGTH : SWEEP_SHORT_LENGTHS);
    for (unsigned index = 0; index < SWEEP_BUFFERS; index++)
      sweep->buffers[index].place = random_one_in(test, 2) ? SWEEP_STACK : SWEEP_GLOBAL;
  } else {
    sweep->length = random_up_to(test, SWEEP_MAX_LENGTH);
    if (number % 3 == 0)
      sweep->buffers[0].alignment = sweep->buffers[1].alignment = 0;
  }
  return true;
}

// Like sweep_next, but one buffer starts or ends at unmapped memory, so a stray access is a fault.
TEST_HELPER bool sweep_next_at_guard_page(struct test *test) {
  if (!test_has_guard_pages(test) || !sweep_begin_case(test, SWEEP_EDGE_CASES))
    return false;
  struct sweep *sweep = &test->sweep;
  unsigned long number = (sweep->cases_begun - 1) % SWEEP_EDGE_CASES;
  unsigned long step = number / SWEEP_EDGES;
  sweep->length = step < SWEEP_EDGE_DENSE_LENGTHS ? step : random_below(test, SWEEP_MAX_LENGTH);
  sweep->buffers[number % SWEEP_BUFFERS].place =
      number / SWEEP_BUFFERS % 2 == 0 ? SWEEP_AFTER_GUARD_PAGE : SWEEP_BEFORE_GUARD_PAGE;
  return true;
}

#endif
