// Covers: raise signal
// Shared state: the table of handlers.
#include <signal.h>

#include "harness/errors.h"
#include "harness/test.h"

static volatile sig_atomic_t signals_taken[TEST_MAX_THREADS];

static void take_signal(int number) {
  // NOLINTNEXTLINE(bugprone-signal-handler): C allows it in a handler that raise calls.
  signals_taken[cgpu_thread_index()] += number;
}

TEST(raise_runs_the_handler_in_the_calling_thread) {
  void (*earlier)(int) = signal(SIGUSR1, take_signal);
  CHECK(earlier == SIG_DFL || earlier == take_signal);
  CHECK(raise(SIGUSR1) == 0 && raise(SIGUSR1) == 0 && signals_taken[test->thread] == 2 * SIGUSR1);
  CHECK(signal(SIGUSR2, SIG_IGN) != SIG_ERR && raise(SIGUSR2) == 0 && raise(SIGCHLD) == 0);
  CHECK(signal(SIGKILL, SIG_IGN) == SIG_ERR && errno_was(EINVAL));
  CHECK(signal(0, SIG_IGN) == SIG_ERR && raise(NSIG) != 0 && errno_was(EINVAL));
}
