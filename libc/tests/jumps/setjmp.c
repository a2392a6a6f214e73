// Covers: longjmp _setjmp _longjmp
#include "harness/test.h"
#include <setjmp.h>
#include <stdlib.h>

// Counts the steps that follow a call, none of which a jump may run.
struct trail {
  jmp_buf buffer;
  volatile int steps;
};

TEST_HELPER void jump_with(struct trail *trail, int value) {
  longjmp(trail->buffer, value);
}

// Recursion, with a result to use after each call.
// NOLINTNEXTLINE(misc-no-recursion)
TEST_HELPER long descend(struct trail *trail, int depth, bool jumps) {
  if (depth == 0 && jumps)
    jump_with(trail, 7);
  long below = depth > 0 ? descend(trail, depth - 1, jumps) : 0;
  trail->steps++;
  return below + depth;
}

TEST(setjmp_gives_zero_and_then_the_value_of_longjmp) {
  static const int values[] = {1, 2, -1, 0x12345678, 0};
  struct trail trail;
  for (volatile int index = 0; index < 5; index++) {
    volatile int returns = 0;
    int result = setjmp(trail.buffer);
    if (returns++ == 0) {
      CHECK(result == 0);
      jump_with(&trail, values[index]);
    }
    CHECK(returns == 2);
    CHECK(result == (values[index] ? values[index] : 1));
  }
}

TEST(longjmp_leaves_a_recursion_only_in_the_threads_that_call_it) {
  struct trail trail = {.steps = 0};
  const int depth = (int)(test->thread % 7) + 2;
  const bool jumps = test->thread % 3 != 1;
  if (setjmp(trail.buffer) == 0) {
    CHECK(descend(&trail, depth, jumps) == depth * (depth + 1) / 2);
    CHECK(!jumps && trail.steps == depth + 1);
  } else {
    CHECK(jumps && trail.steps == 0);
  }
}

TEST(longjmp_can_return_to_one_setjmp_many_times) {
  struct trail trail;
  const int wanted = 20 + (int)(test->thread % 5);
  volatile int sum = 0;
  int turn = _setjmp(trail.buffer);
  sum += turn;
  if (turn < wanted)
    _longjmp(trail.buffer, turn + 1);
  CHECK(sum == wanted * (wanted + 1) / 2);
}

TEST(longjmp_chooses_among_the_buffers_of_one_function) {
  struct trail first, second;
  volatile int path = 0;
  if (setjmp(first.buffer))
    path = path * 10 + 1;
  if (setjmp(second.buffer))
    path = path * 10 + 2;
  if (path < 1000)
    jump_with(path % 10 == 1 ? &second : &first, 1);
  CHECK(path == 1212);
}

// Each level has a buffer. The deepest jumps to `goal`, and each level that catches jumps two more
// up. NOLINTNEXTLINE(misc-no-recursion)
TEST_HELPER void nest(struct trail *levels, int level, int goal) {
  if (setjmp(levels[level].buffer)) {
    levels[level].steps++;
    if (level >= 2)
      jump_with(&levels[level - 2], 1);
    return;
  }
  if (level == 5)
    jump_with(&levels[goal], 1);
  nest(levels, level + 1, goal);
  levels[level].steps += 10;
}

TEST(longjmp_passes_other_calls_of_the_same_function) {
  struct trail levels[6] = {0};
  const int goal = 5 - (int)(test->thread % 6);
  nest(levels, 0, goal);
  for (int level = 0; level < 6; level++) {
    int caught = level <= goal && level % 2 == goal % 2;
    CHECK(levels[level].steps == (level < goal % 2 ? 10 : caught));
  }
}

struct pair {
  double real;
  struct trail *trail;
};

TEST_HELPER struct pair pair_or_jump(struct trail *trail, int value) {
  jump_with(trail, value);
  return (struct pair){1.5, trail};
}

TEST_HELPER struct pair pair_only(struct trail *trail, int value) {
  return (struct pair){value, trail};
}

TEST(longjmp_passes_through_function_pointers) {
  struct pair (*volatile choices[])(struct trail *, int) = {pair_or_jump, pair_only};
  void (*volatile leave)(jmp_buf, int) = longjmp;
  struct trail trail = {.steps = 0};
  switch (setjmp(trail.buffer)) {
  case 0:
    CHECK(choices[test->thread % 2](&trail, 3).real == 3);
    trail.steps++;
    leave(trail.buffer, 4);
    CHECK(false);
    break;
  case 3:
    CHECK(test->thread % 2 == 0 && trail.steps == 0);
    leave(trail.buffer, 4);
    CHECK(false);
    break;
  default:
    CHECK(trail.steps == (int)(test->thread % 2));
  }
}

static _Thread_local struct trail *sorting_trail;

static int compare_until_tired(const void *left, const void *right) {
  if (--sorting_trail->steps == 0)
    longjmp(sorting_trail->buffer, 1);
  return *(const int *)left - *(const int *)right;
}

TEST(longjmp_leaves_qsort_from_its_comparison) {
  struct trail trail = {.steps = 1 + (int)(test->thread % 30)};
  int numbers[40];
  for (int index = 0; index < 40; index++)
    numbers[index] = index * 7 % 40;
  sorting_trail = &trail;
  if (setjmp(trail.buffer) == 0) {
    qsort(numbers, 40, sizeof *numbers, compare_until_tired);
    CHECK(false);
  }
  CHECK(trail.steps == 0);
  sorting_trail = NULL;
}

// Overwrites the registers that a call preserves, by keeping many values across one.
TEST_HELPER void jump_from_a_crowded_function(struct trail *trail) {
  long kept[8];
  for (int index = 0; index < 8; index++)
    kept[index] = trail->steps + index;
  descend(trail, 1, trail->steps == 0);
  for (int index = 0; index < 8; index++)
    trail->steps = (int)kept[index];
}

TEST_HELPER void catch_one_jump(void) {
  struct trail trail = {.steps = 0};
  if (setjmp(trail.buffer) == 0)
    jump_from_a_crowded_function(&trail);
}

TEST(longjmp_keeps_what_did_not_change) {
  volatile long seed = (long)test->thread + 3;
  const long a = seed, b = seed * 3, c = seed * 5, d = seed * 7, e = seed * 11, f = seed * 13;
  const double half = (double)seed / 2;
  catch_one_jump();
  struct trail trail = {.steps = 0};
  if (setjmp(trail.buffer) == 0)
    jump_from_a_crowded_function(&trail);
  CHECK(a == seed && b == seed * 3 && c == seed * 5 && d == seed * 7 && e == seed * 11);
  CHECK(f == seed * 13 && half * 2 == (double)seed);
}

TEST_HELPER void jump_before_setting(struct trail *trail, int *result) {
  descend(trail, 0, trail->steps == 0);
  *result = 2;
}

TEST(longjmp_leaves_a_result_unset) {
  struct trail trail = {.steps = 0};
  int result = 1;
  if (sigsetjmp(trail.buffer, 0) == 0)
    jump_before_setting(&trail, &result);
  CHECK(result == 1);
}
