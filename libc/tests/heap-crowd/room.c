// A program of its own, on the default heap: no other test may hold memory when it counts.
// Covers: malloc
// Not on glibc: its heap has no fixed size.
// Shared state: the heap.
#define TEST_HAS_NO_TURNS
#include "../heap/blocks.h"
#include "internal/gpu/atomic.h"

enum { HELD_BLOCKS = 1024 };

static void *held[HELD_BLOCKS];
static uint64_t threads_done;

TEST_HELPER void hold_blocks(struct test *test, size_t first, size_t step) {
  for (size_t place = first; place < HELD_BLOCKS; place += step) {
    uint32_t seed = (uint32_t)place;
    held[place] = malloc(16 + random_next(&seed) % 16369);
    CHECK(held[place] != NULL);
  }
}

TEST_HELPER size_t measure_and_free(void) {
  size_t largest = block_largest();
  for (size_t place = 0; place < HELD_BLOCKS; place++)
    free(held[place]);
  return largest;
}

TEST(a_crowd_leaves_nearly_as_large_a_block_as_one_thread_would) {
  hold_blocks(test, test->thread, test->thread_count);
  gpu_fence();
  if (gpu_atomic_add(&threads_done, 1) != test->thread_count - 1)
    return;
  gpu_fence();
  size_t after_crowd = measure_and_free();
  hold_blocks(test, 0, 1);
  size_t after_one = measure_and_free();
  test_note(test, "KiB after the crowd", (long)(after_crowd >> 10));
  CHECK(after_one >= 48 << 20);
  CHECK(after_crowd >= after_one / 10 * 8);
}
