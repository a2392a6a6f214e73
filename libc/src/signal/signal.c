#include "handlers.h"
#include <errno.h>
#include <signal.h>

void (*signal(int number, void (*handler)(int)))(int) {
  if (number <= 0 || number >= NSIG || number == SIGKILL || number == SIGSTOP ||
      handler == SIG_ERR) {
    errno = EINVAL;
    return SIG_ERR;
  }
  return (signal_handler)__atomic_exchange_n(signal_place(number), (uintptr_t)handler,
                                             __ATOMIC_RELAXED);
}
