// The table of the device's streams. The first three are the host's own, and are never closed.
#include "state.h"
#include <errno.h>
#include <stdio_ext.h>
#include <string.h>

enum { FIRST_FILE = CGPU_STREAM_ERROR + 1 };

FILE *__cgpu_stream_find(struct cgpu_server *server, uint32_t number) {
  FILE *const standard[FIRST_FILE] = {NULL, stdin, stdout, stderr};
  const struct cgpu_stream *stream = &server->streams[number % CGPU_STREAMS];
  FILE *file = NULL;
  if (number < FIRST_FILE)
    file = standard[number];
  else if (stream->number == number)
    file = stream->file;
  if (!file)
    errno = EBADF;
  return file;
}

int64_t __cgpu_stream_open(struct cgpu_server *server, const char *path, const char *mode) {
  uint32_t place = FIRST_FILE;
  while (place < CGPU_STREAMS && server->streams[place].file)
    place++;
  // After a comma glibc takes the name of an encoding, and makes a wide stream.
  if (place == CGPU_STREAMS || strchr(mode, ',')) {
    errno = place == CGPU_STREAMS ? EMFILE : EINVAL;
    return -1;
  }
  struct cgpu_stream *stream = &server->streams[place];
  stream->file = fopen(path, mode);
  if (!stream->file)
    return -1;
  uint32_t openings = stream->number / CGPU_STREAMS % (UINT32_MAX / CGPU_STREAMS) + 1;
  stream->number = openings * CGPU_STREAMS + place;
  return stream->number;
}

// Succeeds only if `result` is 0 and no earlier write has been lost.
static int with_earlier_error(struct cgpu_server *server, uint32_t number, int result) {
  struct cgpu_stream *stream = &server->streams[number % CGPU_STREAMS];
  int error = number == CGPU_STREAM_OUT ? server->output.error : stream->unreported_error;
  stream->unreported_error = 0;
  if (!error)
    return result;
  errno = error;
  return -1;
}

// In these two, the stream is open.
int __cgpu_stream_flush(struct cgpu_server *server, uint32_t number) {
  return with_earlier_error(server, number, fflush(__cgpu_stream_find(server, number)));
}

int __cgpu_stream_close(struct cgpu_server *server, uint32_t number) {
  if (number < FIRST_FILE)
    return __cgpu_stream_flush(server, number);
  FILE *file = __cgpu_stream_find(server, number);
  server->streams[number % CGPU_STREAMS].file = NULL;
  return with_earlier_error(server, number, fclose(file));
}

int __cgpu_streams_flush(struct cgpu_server *server, bool is_for_device) {
  __cgpu_output_flush(server);
  int error = server->output.error;
  if (fflush(stderr) != 0)
    error = errno;
  for (size_t place = FIRST_FILE; place < CGPU_STREAMS; place++) {
    struct cgpu_stream *stream = &server->streams[place];
    if (!stream->file)
      continue;
    if (__fwriting(stream->file) && fflush(stream->file) != 0)
      error = stream->unreported_error = errno;
    if (is_for_device && with_earlier_error(server, stream->number, 0) != 0)
      error = errno;
  }
  errno = error;
  return error ? -1 : 0;
}

void __cgpu_streams_close(struct cgpu_server *server) {
  for (size_t place = FIRST_FILE; place < CGPU_STREAMS; place++)
    if (server->streams[place].file)
      __cgpu_stream_close(server, server->streams[place].number);
}
