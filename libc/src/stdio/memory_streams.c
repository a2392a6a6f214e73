// The host keeps a copy of a memory stream's contents, and a flush brings back what has changed.
#include "flushing.h"
#include "internal/call.h"
#include "opening.h"
#include <cgpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One for each place in the host's table. Only `stream` is read without the stream's lock.
static struct memory_stream {
  uint64_t stream;
  // The thread that opened it, whose stack the pointers may be into.
  unsigned long thread;
  char *buffer;
  // The rest is for open_memstream.
  size_t capacity;
  char **published;
  size_t *published_size;
} memory_streams[CGPU_STREAMS];

// After a failure the host still has the changes, for the next flush.
static inline bool memory_make_room(struct memory_stream *own, size_t needed) {
  if (!own->published || needed <= own->capacity)
    return true;
  char *moved = realloc(own->buffer, needed + own->capacity);
  if (!moved)
    return false;
  own->buffer = moved;
  own->capacity += needed;
  return true;
}

// The caller holds the stream's lock.
CHANNEL_SHARED bool memory_fetch(struct memory_stream *own, uint32_t stream, bool is_named) {
  struct cgpu_changes changes = {0};
  if (call_fetch_alone(CGPU_OPCODE_MEMORY_CHANGES, stream, &changes, (struct cgpu_call){0}, NULL) <
      0)
    return false;
  bool has_room = memory_make_room(own, (size_t)changes.end);
  if (own->published && (is_named || changes.end > 0)) {
    *own->published = own->buffer;
    if (has_room)
      *own->published_size = (size_t)changes.size;
  }
  for (int64_t next = changes.start; has_room && next < changes.end;) {
    int64_t part = call_fetch_alone(CGPU_OPCODE_MEMORY_READ, stream, own->buffer + next,
                                    (struct cgpu_call){next, changes.end - next, 0}, NULL);
    if (part < 0)
      return false;
    next += part;
  }
  return has_room;
}

// Flushes or closes a memory stream. `is_named` is false for one of the many of fflush(NULL).
CHANNEL_SHARED int memory_flush(enum cgpu_opcode opcode, uint32_t stream, bool is_named) {
  struct memory_stream *own = &memory_streams[stream % CGPU_STREAMS];
  bool succeeded = true;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      uint64_t *word = reading_lock(stream);
      gpu_fence();
      succeeded = !is_named || request_send(CGPU_OPCODE_FLUSH, stream, NULL, 0) == 0;
      succeeded &= memory_fetch(own, stream, is_named);
      if (opcode == CGPU_OPCODE_CLOSE) {
        gpu_store_release(&own->stream, 0);
        succeeded &= request_send(opcode, stream, NULL, 0) == 0;
      }
      reading_unlock(word, READING_EMPTY);
    }
  }
  return succeeded ? 0 : EOF;
}

static int memory_flush_any(enum cgpu_opcode opcode, FILE *file) {
  uint32_t stream = stream_number(file);
  if (stream != 0 && gpu_load_acquire(&memory_streams[stream % CGPU_STREAMS].stream) == stream)
    return memory_flush(opcode, stream, true);
  int result = flushing_plainly(opcode, file);
  for (size_t place = 0; opcode == CGPU_OPCODE_FLUSH_ALL && place < CGPU_STREAMS; place++) {
    const struct memory_stream *other = &memory_streams[place];
    if (gpu_unordered_load(&other->stream) == 0)
      continue;
    stream = (uint32_t)gpu_load_acquire(&other->stream);
    if (stream != 0 && __atomic_load_n(&other->thread, __ATOMIC_RELAXED) == cgpu_thread_index())
      result |= memory_flush(opcode, stream, false);
  }
  return result;
}

// `length` bytes of `buffer` are the first contents.
CHANNEL_SHARED FILE *memory_open(struct cgpu_call kind, char *buffer, size_t length,
                                 char **published, size_t *published_size) {
  int64_t stream = call_with_bytes(CGPU_OPCODE_MEMORY_OPEN, kind, buffer ? buffer : "", length);
  // A buffer that is only read, or that the program does not see, needs nothing brought back.
  if (stream >= 0 && buffer && (kind.second != 'r' || kind.third)) {
    struct memory_stream *own = &memory_streams[stream % CGPU_STREAMS];
    __atomic_store_n(&own->thread, cgpu_thread_index(), __ATOMIC_RELAXED);
    own->buffer = buffer;
    own->capacity = 1;
    own->published = published;
    own->published_size = published_size;
    __atomic_store_n(&flushing_hook, (uintptr_t)memory_flush_any, __ATOMIC_RELAXED);
    gpu_store_release(&own->stream, (uint64_t)stream);
  }
  return opening_finish(stream);
}

FILE *fmemopen(void *restrict buffer, size_t size, const char *restrict mode) {
  struct cgpu_call kind = {size < INT64_MAX ? (int64_t)size : INT64_MAX, mode[0],
                           strchr(mode, '+') != NULL};
  size_t length = !buffer ? 0 : mode[0] == 'r' ? size : mode[0] == 'a' ? strnlen(buffer, size) : 0;
  FILE *file = memory_open(kind, buffer, length, NULL, NULL);
  if (file && buffer && size > 0 && mode[0] == 'w' && kind.third)
    *(char *)buffer = '\0';
  return file;
}

FILE *open_memstream(char **text, size_t *size) {
  char *buffer = calloc(1, 1);
  FILE *file =
      buffer ? memory_open((struct cgpu_call){-1, 'w', false}, buffer, 0, text, size) : NULL;
  if (!file)
    free(buffer);
  return file; // NOLINT(clang-analyzer-unix.Malloc): the stream has the buffer.
}
