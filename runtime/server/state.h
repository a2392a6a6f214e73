// What the server's files share. Only the server's thread touches a field, unless it says
// otherwise.
#ifndef CGPU_SERVER_STATE_H
#define CGPU_SERVER_STATE_H

// For fopencookie. Every unit of the server begins with this header.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "cgpu_server.h"
#include "internal/channel_layout.h"
#include "messages.h"
#include <errno.h>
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
  // Its descriptor, if that place in the table names this stream.
  int descriptor;
  // Null unless it is a memory stream. Closing `file` frees it.
  struct cgpu_memory *memory;
};

// Each has a host descriptor of its own, and so does each stream. So whatever the device closes,
// and in whatever order, it cannot reach a file of the host program's or the driver's.
struct cgpu_descriptor {
  bool is_open;
  int host;
  // The stream that fdopen or fileno has tied to it, or 0.
  uint32_t stream;
};

// The descriptors below this are the host's own, and are never closed there.
enum { CGPU_FIRST_DESCRIPTOR = 3 };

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
  struct cgpu_descriptor descriptors[CGPU_DESCRIPTORS];
  // Null until the device changes a variable. The host's own never changes, since other threads
  // may be reading it.
  char **environment;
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

// What a message holds, once its shape has been checked.
struct cgpu_arguments {
  union {
    struct cgpu_read read;
    struct cgpu_seek seek;
    struct cgpu_failure failure;
    struct cgpu_call call;
    int32_t number;
  };
  const char *strings[3];
  // What follows the structure, in a message that ends in bytes.
  const char *bytes;
  size_t length;
};

static inline int cgpu_fail(int error) {
  errno = error;
  return -1;
}

// For a choice that the device sends as 64 bits. One that is no int becomes -1, which none is.
static inline int cgpu_choice(int64_t number) {
  return number == (int)number ? (int)number : -1;
}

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

// Puts bytes in the reply, and returns their count, or CGPU_REPLY_AGAIN if it has too little room.
int64_t __cgpu_reply_with(struct cgpu_request *request, const void *bytes, size_t length);

// output.c
void __cgpu_output_add(struct cgpu_server *server, const char *bytes, size_t length, bool as_line);
void __cgpu_output_flush(struct cgpu_server *server);

// From here on, a function that returns a number returns -1 and sets errno on failure.

// streams.c. The first returns NULL for a number that is not of an open stream.
FILE *__cgpu_stream_find(struct cgpu_server *server, uint32_t number);
int64_t __cgpu_stream_open(struct cgpu_server *server, const char *path, const char *mode);
// Takes over `file`, which is null after a failure, and returns its number.
int64_t __cgpu_stream_add(struct cgpu_server *server, FILE *file, struct cgpu_memory *memory);
int64_t __cgpu_stream_of_descriptor(struct cgpu_server *server, int64_t number, const char *mode);
int __cgpu_stream_descriptor(struct cgpu_server *server, uint32_t number);
int __cgpu_stream_reopen(struct cgpu_server *server, uint32_t number, const char *path,
                         const char *mode);
int __cgpu_stream_close(struct cgpu_server *server, uint32_t number);
int __cgpu_stream_flush(struct cgpu_server *server, uint32_t number);
int __cgpu_streams_flush(struct cgpu_server *server, bool is_for_device);
void __cgpu_streams_close(struct cgpu_server *server);

// input.c
void __cgpu_read(FILE *file, struct cgpu_read read, struct cgpu_request *request);
int __cgpu_unread(FILE *file, const char *bytes, size_t length);

// memory.c
int64_t __cgpu_memory_open(struct cgpu_server *server, const struct cgpu_arguments *arguments);
int64_t __cgpu_memory_changes(const struct cgpu_memory *memory, struct cgpu_request *request);
int64_t __cgpu_memory_read(struct cgpu_memory *memory, struct cgpu_call call,
                           struct cgpu_request *request);

// descriptors.c. The first returns NULL for a number that is not of an open descriptor.
struct cgpu_descriptor *__cgpu_descriptor_find(struct cgpu_server *server, int64_t number);
// Takes over `host`, which is -1 after a failure, and gives it the first free place from `lowest`.
int __cgpu_descriptor_add(struct cgpu_server *server, int host, int lowest);
int __cgpu_descriptor_close(struct cgpu_server *server, int number);
void __cgpu_descriptors_begin(struct cgpu_server *server);
void __cgpu_descriptors_close(struct cgpu_server *server);
int64_t __cgpu_perform_on_descriptor(struct cgpu_server *server, struct cgpu_request *request,
                                     const struct cgpu_arguments *arguments);

// paths.c
struct stat;
int __cgpu_reply_with_status(struct cgpu_request *request, const struct stat *status);
int64_t __cgpu_reply_with_directory(struct cgpu_request *request, int64_t limit);
int64_t __cgpu_perform_on_path(struct cgpu_server *server, struct cgpu_request *request,
                               const struct cgpu_arguments *arguments);

// environment.c. A null `value` removes the variable.
char **__cgpu_environment_of(const struct cgpu_server *server);
int64_t __cgpu_find_variable(struct cgpu_server *server, const char *name);
int __cgpu_set_variable(struct cgpu_server *server, const char *name, const char *value,
                        bool overwrites);
int __cgpu_clear_variables(struct cgpu_server *server);
void __cgpu_environment_free(struct cgpu_server *server);

// process.c
int __cgpu_run_command(const struct cgpu_server *server, const char *command);
int64_t __cgpu_read_resolution(int64_t clock);
int __cgpu_draw_entropy(struct cgpu_request *request, int64_t count);
int64_t __cgpu_read_clock(int clock);
void __cgpu_exit_process(struct cgpu_server *server, int status);
// `strings` are the condition, the file and the function, or NULL for abort.
void __cgpu_report_failure(struct cgpu_server *server, struct cgpu_failure failure,
                           const char *const *strings);

#endif
