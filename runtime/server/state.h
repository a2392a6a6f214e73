// What the server's files share. Only the server's thread touches a field, unless it says
// otherwise.
#ifndef CGPU_SERVER_STATE_H
#define CGPU_SERVER_STATE_H

#include "cgpu_server.h"
#include "internal/channel_layout.h"
#include "messages.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct cgpu_ring {
  // Every ticket below `next` has been taken, and the slot of every one below `released` is free.
  uint64_t next, released;
  unsigned char progress[CGPU_CHANNEL_SLOTS];
  // A read buffer is free when `released` has reached its entry.
  uint64_t buffer_free_at[CGPU_READ_BUFFERS];
  unsigned next_buffer;
  struct cgpu_messages unfinished;
};

struct cgpu_stream {
  FILE *file;
  uint32_t number;
  // From a flush that the host asked for. The device's next flush or close reports it.
  int unreported_error;
};

struct cgpu_output {
  int error;
  size_t length;
  char bytes[65536];
};

struct cgpu_server {
  struct cgpu_channel *channel;
  void (*end_process)(int status);
  pthread_t thread;
  int64_t start_time;
  atomic_int error, flush_error; // For any thread. The second lasts until a caller is told.
  atomic_bool is_refusing;       // For any thread. Only the ways to end a program are served.

  pthread_mutex_t lock; // Guards the rest of this group.
  pthread_cond_t changed;
  uint64_t flushes_asked, flushes_done;
  bool is_stopping, has_stopped;

  bool has_exited, has_reported_failure;
  size_t variable_bytes;
  struct cgpu_ring ring;
  struct cgpu_output output;
  struct cgpu_stream streams[CGPU_STREAMS];
};

// A whole message, in memory that the device cannot change.
struct cgpu_request {
  struct cgpu_part part;
  const char *bytes;
  size_t length;
  // For the bytes of the reply.
  unsigned char *room;
  size_t room_size;
  struct cgpu_reply reply;
};

static inline void cgpu_record_error(struct cgpu_server *server, int error) {
  int none = 0;
  atomic_compare_exchange_strong(&server->error, &none, error);
}

// server.c. The first returns an errno value, or 0. The condition's waits go by CLOCK_MONOTONIC.
int __cgpu_thread_start(pthread_t *thread, void *(*body)(void *), void *argument);
void __cgpu_condition_init(pthread_cond_t *condition);

// ring.c. The first returns whether it did any work.
bool __cgpu_serve_in_order(struct cgpu_server *server);
void __cgpu_serve_past_gaps(struct cgpu_server *server);

// requests.c
void __cgpu_perform(struct cgpu_server *server, struct cgpu_request *request);

// output.c
void __cgpu_output_add(struct cgpu_server *server, const char *bytes, size_t length, bool as_line);
void __cgpu_output_flush(struct cgpu_server *server);

// From here on, a function that returns a number returns -1 and sets errno on failure.

// streams.c. The first returns NULL for a number that is not of an open stream.
FILE *__cgpu_stream_find(struct cgpu_server *server, uint32_t number);
int64_t __cgpu_stream_open(struct cgpu_server *server, const char *path, const char *mode);
int __cgpu_stream_close(struct cgpu_server *server, uint32_t number);
int __cgpu_stream_flush(struct cgpu_server *server, uint32_t number);
int __cgpu_streams_flush(struct cgpu_server *server, bool is_for_device);
void __cgpu_streams_close(struct cgpu_server *server);

// input.c
void __cgpu_read(FILE *file, struct cgpu_read read, struct cgpu_request *request);
int __cgpu_unread(FILE *file, const char *bytes, size_t length);

// process.c
int64_t __cgpu_find_variable(struct cgpu_server *server, const char *name);
int __cgpu_run_command(const char *command);
int64_t __cgpu_read_clock(int clock);
void __cgpu_exit_process(struct cgpu_server *server, int status);
// `strings` are the condition, the file and the function, or NULL for abort.
void __cgpu_report_failure(struct cgpu_server *server, struct cgpu_failure failure,
                           const char *const *strings);

#endif
