// Covers: atexit at_quick_exit exit quick_exit _Exit _exit abort __assert_fail
// A program of its own, since it decides how the program ends. xtask/tests/run.rs checks statuses,
// and what abort and __assert_fail print: here, only the handler of SIGABRT ends the program well.
#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/test.h"

static int handlers_run;

static void must_not_run(void) {
  _Exit(EXIT_FAILURE);
}

static void leave_from_abort(int number) {
  // NOLINTNEXTLINE(bugprone-signal-handler): C allows it in a handler that abort calls.
  puts("three handlers ran in order");
  _exit(number == SIGABRT ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void run_third(void) {
  handlers_run++;
  assert(handlers_run == 3);
  signal(SIGABRT, leave_from_abort);
  abort();
}

static void run_second(void) {
  handlers_run++;
  assert(handlers_run == 2);
  quick_exit(EXIT_FAILURE);
}

static void run_first(void) {
  if (++handlers_run != 1)
    __assert_fail("handlers_run == 1", __FILE__, __LINE__, __func__);
  exit(EXIT_FAILURE);
}

TEST(each_way_out_runs_its_own_handlers_newest_first) {
  if (!test_has_one_thread(test))
    return;
  test_expect_line(1, "three handlers ran in order");
  CHECK(atexit(must_not_run) == 0 && atexit(run_second) == 0 && atexit(run_first) == 0);
  CHECK(at_quick_exit(must_not_run) == 0 && at_quick_exit(run_third) == 0);
}
