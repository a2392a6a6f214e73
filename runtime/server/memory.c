// Streams of fmemopen and open_memstream. The host cannot reach the device's buffer, so it keeps a
// copy, and the device fetches what has changed when it flushes or closes the stream.
#include "state.h"
#include <stdlib.h>
#include <string.h>

struct cgpu_memory {
  // `allocated` bytes, of which those past `length` are zeros or were the device's.
  char *bytes;
  int64_t allocated;
  // The most that the device's buffer takes, or INT64_MAX if that grows.
  int64_t capacity;
  int64_t length, position;
  // The bytes that the device has yet to fetch. There are none if `end` is 0.
  int64_t start, end;
  bool appends, only_writes;
};

static int64_t memory_least(int64_t left, int64_t right) {
  return left < right ? left : right;
}

// Marks bytes [start, end) as changed, and makes sure that the copy has them.
static bool memory_touch(struct cgpu_memory *memory, int64_t start, int64_t end) {
  if (end > memory->allocated) {
    size_t size = (size_t)end + (size_t)memory->allocated;
    char *larger = realloc(memory->bytes, size);
    if (!larger)
      return false;
    memset(larger + memory->allocated, 0, size - (size_t)memory->allocated);
    memory->bytes = larger;
    memory->allocated = (int64_t)size;
  }
  memory->start = memory->end > 0 ? memory_least(memory->start, start) : start;
  memory->end = end > memory->end ? end : memory->end;
  return true;
}

static ssize_t memory_write(void *cookie, const char *bytes, size_t size) {
  struct cgpu_memory *memory = cookie;
  int64_t start = memory->appends ? memory->length : memory->position;
  int64_t count = memory_least((int64_t)size, memory->capacity - start), end = start + count;
  if (count < (int64_t)size)
    errno = ENOSPC;
  // A terminator follows new contents, if there is room for it.
  bool is_longer = end > memory->length, has_room = end < memory->capacity;
  if (count == 0 ||
      !memory_touch(memory, memory_least(start, memory->length), end + (is_longer && has_room)))
    return 0;
  memcpy(memory->bytes + start, bytes, (size_t)count);
  memory->position = end;
  if (is_longer) {
    memory->length = end;
    if (has_room || memory->only_writes)
      memory->bytes[end - !has_room] = '\0';
  }
  return count;
}

static ssize_t memory_read(void *cookie, char *bytes, size_t size) {
  struct cgpu_memory *memory = cookie;
  int64_t count = memory_least((int64_t)size, memory->length - memory->position);
  if (count <= 0)
    return 0;
  memcpy(bytes, memory->bytes + memory->position, (size_t)count);
  memory->position += count;
  return count;
}

static int memory_seek(void *cookie, off64_t *offset, int origin) {
  struct cgpu_memory *memory = cookie;
  int64_t base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? memory->position : memory->length;
  if (*offset < -base || *offset > memory->capacity - base)
    return cgpu_fail(EINVAL);
  *offset = memory->position = base + *offset;
  return 0;
}

static int memory_close(void *cookie) {
  struct cgpu_memory *memory = cookie;
  free(memory->bytes);
  free(memory);
  return 0;
}

int64_t __cgpu_memory_open(struct cgpu_server *server, const struct cgpu_arguments *arguments) {
  struct cgpu_call call = arguments->call;
  int64_t length = (int64_t)arguments->length, capacity = call.first == -1 ? INT64_MAX : call.first;
  if (capacity < length || (call.second != 'r' && call.second != 'w' && call.second != 'a'))
    return cgpu_fail(EINVAL);
  struct cgpu_memory *memory = malloc(sizeof *memory);
  if (!memory)
    return -1;
  *memory = (struct cgpu_memory){
      .bytes = calloc((size_t)length + 1, 1),
      .allocated = length + 1,
      .capacity = capacity,
      .length = length,
      .position = call.second == 'a' ? length : 0,
      .appends = call.second == 'a',
      .only_writes = call.second == 'w' && !call.third,
  };
  const char mode[] = {(char)call.second, call.third ? '+' : '\0', '\0'};
  cookie_io_functions_t functions = {memory_read, memory_write, memory_seek, memory_close};
  FILE *file = memory->bytes ? fopencookie(memory, mode, functions) : NULL;
  if (!file) {
    memory_close(memory);
    return cgpu_fail(ENOMEM);
  }
  memcpy(memory->bytes, arguments->bytes, arguments->length);
  return __cgpu_stream_add(server, file, memory);
}

int64_t __cgpu_memory_changes(const struct cgpu_memory *memory, struct cgpu_request *request) {
  struct cgpu_changes changes = {memory->start, memory->end,
                                 memory_least(memory->length, memory->position)};
  return __cgpu_reply_with(request, &changes, sizeof changes);
}

int64_t __cgpu_memory_read(struct cgpu_memory *memory, struct cgpu_call call,
                           struct cgpu_request *request) {
  if (call.first < 0 || call.second < 0 || call.second > memory->allocated - call.first)
    return cgpu_fail(EINVAL);
  int64_t count = memory_least(call.second, (int64_t)request->room_size);
  // Another thread may have written before that offset since the device asked what had changed.
  if (call.first == memory->start)
    memory->start += count;
  if (memory->start >= memory->end)
    memory->start = memory->end = 0;
  return __cgpu_reply_with(request, memory->bytes + call.first, (size_t)count);
}
