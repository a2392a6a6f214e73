// Calls a function in another thread if a wait lasts too long.
#ifndef CGPU_SERVER_PATIENCE_H
#define CGPU_SERVER_PATIENCE_H

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

struct cgpu_patience {
  void (*run_out)(void);
  struct timespec deadline;
  pthread_t thread;
  bool has_thread;

  pthread_mutex_t lock; // Guards the rest of this group.
  pthread_cond_t changed;
  bool has_ended;
};

// Calls `run_out` after `seconds`, unless the wait has ended by then or no thread can be made.
void __cgpu_patience_begin(struct cgpu_patience *patience, int seconds, void (*run_out)(void));

// If `run_out` is running, this returns after it.
void __cgpu_patience_end(struct cgpu_patience *patience);

#endif
