// The table of the device's streams. The first three are the host's own, and are never closed.
#include "state.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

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

// CGPU_STREAMS if there is none.
static uint32_t free_stream_place(const struct cgpu_server *server) {
  uint32_t place = FIRST_FILE;
  while (place < CGPU_STREAMS && server->streams[place].file)
    place++;
  return place;
}

// After a comma glibc takes the name of an encoding, and makes a wide stream.
static bool is_wide_mode(const char *mode) {
  return strchr(mode, ',');
}

int64_t __cgpu_stream_add(struct cgpu_server *server, FILE *file, struct cgpu_memory *memory) {
  if (!file)
    return -1;
  uint32_t place = free_stream_place(server);
  if (place == CGPU_STREAMS) {
    (void)fclose(file);
    return cgpu_fail(EMFILE);
  }
  struct cgpu_stream *stream = &server->streams[place];
  uint32_t openings = stream->number / CGPU_STREAMS % (UINT32_MAX / CGPU_STREAMS) + 1;
  *stream = (struct cgpu_stream){
      .file = file, .number = openings * CGPU_STREAMS + place, .memory = memory};
  return stream->number;
}

int64_t __cgpu_stream_open(struct cgpu_server *server, const char *path, const char *mode) {
  // Before the file is made or emptied.
  if (free_stream_place(server) == CGPU_STREAMS)
    return cgpu_fail(EMFILE);
  if (is_wide_mode(mode))
    return cgpu_fail(EINVAL);
  return __cgpu_stream_add(server, fopen(path, mode), NULL);
}

static int copy_of_descriptor(int host) {
  return fcntl(host, F_DUPFD_CLOEXEC, CGPU_FIRST_DESCRIPTOR);
}

static void tie_descriptor(struct cgpu_server *server, uint32_t stream, int descriptor) {
  server->streams[stream % CGPU_STREAMS].descriptor = descriptor;
  server->descriptors[descriptor].stream = stream;
}

// Of a stream that is not a standard one, or else -1.
static int tied_descriptor(const struct cgpu_server *server, uint32_t stream) {
  int descriptor = server->streams[stream % CGPU_STREAMS].descriptor;
  return server->descriptors[descriptor].stream == stream ? descriptor : -1;
}

int64_t __cgpu_stream_of_descriptor(struct cgpu_server *server, int64_t number, const char *mode) {
  const struct cgpu_descriptor *descriptor = __cgpu_descriptor_find(server, number);
  if (!descriptor)
    return -1;
  int host = is_wide_mode(mode) ? cgpu_fail(EINVAL) : copy_of_descriptor(descriptor->host);
  if (host < 0)
    return -1;
  FILE *file = fdopen(host, mode);
  if (!file) {
    int error = errno;
    close(host);
    return cgpu_fail(error);
  }
  int64_t stream = __cgpu_stream_add(server, file, NULL);
  if (stream >= 0)
    tie_descriptor(server, (uint32_t)stream, (int)number);
  return stream;
}

// From here on, the stream is open. It gets a descriptor only when it is asked for one.
int __cgpu_stream_descriptor(struct cgpu_server *server, uint32_t number) {
  if (number < FIRST_FILE)
    return (int)number - CGPU_STREAM_IN;
  if (tied_descriptor(server, number) < 0) {
    int host = copy_of_descriptor(fileno(__cgpu_stream_find(server, number)));
    int descriptor = __cgpu_descriptor_add(server, host, CGPU_FIRST_DESCRIPTOR);
    if (descriptor < 0)
      return -1;
    tie_descriptor(server, number, descriptor);
  }
  return tied_descriptor(server, number);
}

// Not freopen, which would close the host's own stream if the file cannot be opened.
static int redirect_standard(FILE *standard, const char *path, const char *mode) {
  if (path) {
    FILE *opened = fopen(path, mode);
    if (!opened)
      return -1;
    (void)fflush(standard);
    __fpurge(standard);
    int result = dup2(fileno(opened), fileno(standard)), error = errno;
    (void)fclose(opened);
    if (result < 0)
      return cgpu_fail(error);
  }
  clearerr(standard);
  return 0;
}

int __cgpu_stream_reopen(struct cgpu_server *server, uint32_t number, const char *path,
                         const char *mode) {
  FILE *file = __cgpu_stream_find(server, number);
  if (is_wide_mode(mode))
    return cgpu_fail(EINVAL);
  if (number < FIRST_FILE)
    return redirect_standard(file, path, mode);
  if (server->streams[number % CGPU_STREAMS].memory)
    return cgpu_fail(EBADF);
  if (!freopen(path, mode, file)) {
    int error = errno;
    __cgpu_stream_close(server, number);
    return cgpu_fail(error);
  }
  int tied = tied_descriptor(server, number);
  return tied >= 0 && dup2(fileno(file), server->descriptors[tied].host) < 0 ? -1 : 0;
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

int __cgpu_stream_flush(struct cgpu_server *server, uint32_t number) {
  return with_earlier_error(server, number, fflush(__cgpu_stream_find(server, number)));
}

int __cgpu_stream_close(struct cgpu_server *server, uint32_t number) {
  if (number < FIRST_FILE)
    return __cgpu_stream_flush(server, number);
  FILE *file = __cgpu_stream_find(server, number);
  server->streams[number % CGPU_STREAMS].file = NULL;
  int tied = tied_descriptor(server, number);
  if (tied >= 0)
    __cgpu_descriptor_close(server, tied);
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
