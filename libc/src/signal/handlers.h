// What each signal does. Only `raise` and `abort` send one.
#ifndef CGPU_SIGNAL_HANDLERS_H
#define CGPU_SIGNAL_HANDLERS_H

#include <signal.h>
#include <stdint.h>

typedef void (*signal_handler)(int number);

// Only `signal` stores to these, so a program that does not call it has no code for a handler.
// The optimiser sees that sooner of a single word.
static uintptr_t signal_handler_of_abort, signal_handlers[NSIG];

static inline uintptr_t *signal_place(int number) {
  return number == SIGABRT ? &signal_handler_of_abort : &signal_handlers[number];
}

__attribute__((always_inline)) static inline void signal_before_abort(void) {
  signal_handler handler =
      (signal_handler)__atomic_load_n(&signal_handler_of_abort, __ATOMIC_RELAXED);
  if (handler != SIG_DFL && handler != SIG_IGN) {
    // It may call abort itself.
    __atomic_store_n(&signal_handler_of_abort, (uintptr_t)SIG_DFL, __ATOMIC_RELAXED);
    handler(SIGABRT);
  }
}

#endif
