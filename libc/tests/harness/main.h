// The main function of a test program. It follows the test files, and a list of their tests:
//
//   #define TEST_LIST(X) X(first_name) X(second_name)
//
// Thread 0 ends each test with `ran NAME`, `skip NAME reason` or `n/a NAME`. Any thread may print
// `FAIL NAME file:line: condition (values)`, and a thread that failed returns 1.
#ifndef CGPU_HARNESS_MAIN_H
#define CGPU_HARNESS_MAIN_H

#include "options.h"
#include "test.h"

#define TEST_NUMBER(name) TEST_NUMBER_##name,
enum { TEST_LIST(TEST_NUMBER) TEST_COUNT };

enum {
  TEST_TURNS = 3,
  // Two whole warps, or one whole 64-lane wavefront.
  TEST_THREADS_KEPT_TOGETHER = 64,
};

static unsigned test_failures_seen[TEST_COUNT];

TEST_HELPER void test_begin(struct test *test, int number, const char *name) {
  test->name = name;
  test->checked = false;
  test->failed = false;
  test->not_applicable = false;
  test->skip_reason = NULL;
  test->failures_seen = &test_failures_seen[number];
  test->note_label = NULL;
  test->sweep.cases_begun = 0;
  test->sweep.buffers_used = 0;
  random_seed(test);
}

TEST_HELPER void test_end(struct test *test) {
  sweep_release_buffers(test);
  bool ran = !test->not_applicable && !test->skip_reason;
  if (ran && !test->checked)
    test_fail(test, __FILE_NAME__, __LINE__, "the test executed no CHECK");
  if (test->thread != 0)
    return;

  struct line line;
  if (ran)
    line_start(&line, "ran ");
  else
    line_start(&line, test->skip_reason ? "skip " : "n/a ");
  line_add(&line, test->name);
  if (test->skip_reason) {
    line_add(&line, " ");
    line_add(&line, test->skip_reason);
  }
  puts(line.text);
}

#define TEST_RUN(name)                                                                             \
  case TEST_NUMBER_##name:                                                                         \
    test_begin(test, number, #name);                                                               \
    test_case_##name(test);                                                                        \
    break;

TEST_HELPER void test_run(struct test *test, int number) {
  switch (number) {
    TEST_LIST(TEST_RUN)
  default:
    __builtin_trap();
  }
  test_end(test);
}

// The lanes of a warp run a test in turns, so the library meets sparse masks of active lanes: about
// 1, 4 and 11 lanes in 16, different ones for each test. The first threads give it full masks.
// A program whose threads must all make each call defines TEST_HAS_NO_TURNS.
TEST_HELPER int test_choose_turn(unsigned long thread, int number) {
#ifdef TEST_HAS_NO_TURNS
  thread = 0;
#endif
  if (thread < TEST_THREADS_KEPT_TOGETHER)
    return 0;
  uint32_t seed = (uint32_t)number * TEST_MAX_THREADS + (uint32_t)thread;
  uint32_t draw = random_next(&seed) % 16;
  return (draw >= 1) + (draw >= 5);
}

int main(int argument_count, char **arguments, char **environment) {
  struct test test;
  test.thread = cgpu_thread_index();
  test.thread_count = cgpu_thread_count();
  if (test.thread_count > TEST_MAX_THREADS ||
      !options_read_arguments(&test, argument_count, arguments)) {
    if (test.thread == 0)
      puts(
          "a test program takes at most 256 threads, and only --scale N and --stride N, from 1 up");
    return 2;
  }
  options_read_environment(&test, environment);
#ifdef TEST_ON_GLIBC
  test.guarded = glibc_guarded_memory(&test.guarded_size);
#endif

  bool failed = false;
  for (int number = 0; number < TEST_COUNT; number++) {
    // Volatile, or the compiler could merge the turns into one call.
    volatile int own_turn = test_choose_turn(test.thread, number);
    for (int turn = 0; turn < TEST_TURNS; turn++) {
      if (turn != own_turn)
        continue;
      test_run(&test, number);
      failed |= test.failed;
    }
  }
  return failed;
}

#endif
