#include "patience.h"
#include "state.h"

static void *patience_watch(void *argument) {
  struct cgpu_patience *patience = argument;
  pthread_mutex_lock(&patience->lock);
  int error = 0;
  while (!patience->has_ended && !error)
    error = pthread_cond_timedwait(&patience->changed, &patience->lock, &patience->deadline);
  if (!patience->has_ended)
    patience->run_out();
  pthread_mutex_unlock(&patience->lock);
  return NULL;
}

void __cgpu_patience_begin(struct cgpu_patience *patience, int seconds, void (*run_out)(void)) {
  *patience = (struct cgpu_patience){.run_out = run_out};
  clock_gettime(CLOCK_MONOTONIC, &patience->deadline);
  patience->deadline.tv_sec += seconds;
  pthread_mutex_init(&patience->lock, NULL);
  __cgpu_condition_init(&patience->changed);
  patience->has_thread = __cgpu_thread_start(&patience->thread, patience_watch, patience) == 0;
}

void __cgpu_patience_end(struct cgpu_patience *patience) {
  pthread_mutex_lock(&patience->lock);
  patience->has_ended = true;
  pthread_cond_signal(&patience->changed);
  pthread_mutex_unlock(&patience->lock);
  if (patience->has_thread)
    pthread_join(patience->thread, NULL);
  pthread_cond_destroy(&patience->changed);
  pthread_mutex_destroy(&patience->lock);
}
