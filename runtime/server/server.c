// The server's thread, and the functions that other threads call.
#include "state.h"
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// In nanoseconds. One call is often followed by another, so the server stays awake for a moment.
// It then sleeps for as long as it has been idle, up to a limit.
enum { STAY_AWAKE = 100000, LONGEST_SLEEP = 4000000, SECOND = 1000000000 };

// Returns the number of flushes asked for, as soon as there is a new one or `nanoseconds` pass.
static uint64_t await_orders(struct cgpu_server *server, int64_t nanoseconds, bool *is_stopping) {
  pthread_mutex_lock(&server->lock);
  if (nanoseconds > 0 && server->flushes_asked == server->flushes_done) {
    int64_t end = __cgpu_read_clock(CLOCK_MONOTONIC) + nanoseconds;
    pthread_cond_timedwait(&server->changed, &server->lock,
                           &(struct timespec){end / SECOND, end % SECOND});
  }
  uint64_t asked = server->flushes_asked;
  *is_stopping = server->is_stopping;
  pthread_mutex_unlock(&server->lock);
  return asked;
}

static void flush_for_callers(struct cgpu_server *server, uint64_t asked, bool is_stopping) {
  __cgpu_serve_past_gaps(server);
  if (__cgpu_streams_flush(server, false) != 0)
    server->flush_error = errno;
  if (is_stopping) {
    __cgpu_streams_close(server);
    __cgpu_descriptors_close(server);
  }
  pthread_mutex_lock(&server->lock);
  server->flushes_done = asked;
  server->has_stopped = is_stopping;
  pthread_cond_broadcast(&server->changed);
  pthread_mutex_unlock(&server->lock);
}

static void *serve(void *argument) {
  struct cgpu_server *server = argument;
  int64_t last_work = server->start_time;
  for (bool is_stopping = false; !is_stopping;) {
    bool worked = __cgpu_serve_in_order(server);
    int64_t now = __cgpu_read_clock(CLOCK_MONOTONIC);
    int64_t sleep = 0;
    if (worked) {
      last_work = now;
    } else if (now - last_work < STAY_AWAKE) {
      sched_yield();
    } else {
      sleep = now - last_work < LONGEST_SLEEP ? now - last_work : LONGEST_SLEEP;
    }
    if (!worked)
      __cgpu_output_flush(server);
    uint64_t asked = await_orders(server, sleep, &is_stopping);
    if (asked != server->flushes_done)
      flush_for_callers(server, asked, is_stopping);
  }
  return NULL;
}

// The thread takes none of the program's signals, and a reader that goes away is then only an error
// of `write`.
int __cgpu_thread_start(pthread_t *thread, void *(*body)(void *), void *argument) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  int error = pthread_create(thread, NULL, body, argument);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  return error;
}

void __cgpu_condition_init(pthread_cond_t *condition) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(condition, &attributes);
  pthread_condattr_destroy(&attributes);
}

size_t cgpu_server_channel_size(void) {
  return sizeof(struct cgpu_channel);
}

struct cgpu_server *cgpu_server_start(void *channel, void (*end_process)(int status)) {
  if (!channel || (uintptr_t)channel % _Alignof(struct cgpu_channel) != 0) {
    errno = EINVAL;
    return NULL;
  }
  struct cgpu_server *server = calloc(1, sizeof *server);
  if (!server)
    return NULL;
  server->channel = memset(channel, 0, sizeof *server->channel);
  server->channel->host_version = CGPU_CHANNEL_VERSION;
  server->channel->host_streams[0] = (uintptr_t)stdin;
  server->channel->host_streams[1] = (uintptr_t)stdout;
  server->channel->host_streams[2] = (uintptr_t)stderr;
  __cgpu_descriptors_begin(server);
  server->end_process = end_process;
  server->start_time = __cgpu_read_clock(CLOCK_MONOTONIC);

  __cgpu_condition_init(&server->changed);
  pthread_mutex_init(&server->lock, NULL);
  int error = __cgpu_thread_start(&server->thread, serve, server);
  if (error) {
    cgpu_server_free(server);
    errno = error;
    return NULL;
  }
  return server;
}

// Returns whether this call was the first to ask for a stop.
static bool ask_for_flush(struct cgpu_server *server, bool stop) {
  pthread_mutex_lock(&server->lock);
  bool is_first = stop && !server->is_stopping;
  server->is_stopping |= stop;
  uint64_t asked = ++server->flushes_asked;
  pthread_cond_broadcast(&server->changed);
  while (server->flushes_done < asked && !server->has_stopped)
    pthread_cond_wait(&server->changed, &server->lock);
  pthread_mutex_unlock(&server->lock);
  return is_first;
}

int cgpu_server_flush(struct cgpu_server *server) {
  // In end_process, the server has just flushed.
  if (!pthread_equal(pthread_self(), server->thread))
    ask_for_flush(server, false);
  int error = cgpu_server_error(server), flush_error = atomic_exchange(&server->flush_error, 0);
  return error ? error : flush_error;
}

int cgpu_server_error(const struct cgpu_server *server) {
  return server->error;
}

void cgpu_server_stop(struct cgpu_server *server) {
  if (ask_for_flush(server, true))
    pthread_join(server->thread, NULL);
}

void cgpu_server_free(struct cgpu_server *server) {
  __cgpu_messages_clear(&server->ring.unfinished);
  __cgpu_environment_free(server);
  pthread_cond_destroy(&server->changed);
  pthread_mutex_destroy(&server->lock);
  free(server);
}
