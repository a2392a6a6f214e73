#include "handlers.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>

// What a shell adds to the number of the signal that ended a program.
enum { RAISE_STATUS_BASE = 128 };

static inline int raise_by_default(int number) {
  if (number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH)
    return 0;
  // Nothing could continue a program that these stopped.
  if (number >= SIGSTOP && number <= SIGTTOU) {
    errno = ENOTSUP;
    return -1;
  }
  if (number == SIGABRT)
    abort();
  _Exit(RAISE_STATUS_BASE + number);
}

int raise(int number) {
  if (number == 0)
    return 0;
  if (number < 0 || number >= NSIG) {
    errno = EINVAL;
    return -1;
  }
  signal_handler handler = (signal_handler)__atomic_load_n(signal_place(number), __ATOMIC_RELAXED);
  if (handler == SIG_DFL)
    return raise_by_default(number);
  if (handler != SIG_IGN)
    handler(number);
  return 0;
}
