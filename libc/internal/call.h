// The requests that begin with a cgpu_call. Each returns the reply's value, and may set errno.
#ifndef CGPU_INTERNAL_CALL_H
#define CGPU_INTERNAL_CALL_H

#include "request.h"
#include "turns.h"

// Sends the numbers, and then each of the strings that is not null.
CHANNEL_SHARED int64_t call_send(struct channel_message *message, struct cgpu_call numbers,
                                 const char *first, const char *second) {
  channel_send(message, &numbers, sizeof numbers, first ? CGPU_CONTINUES : CGPU_ENDS_AND_WAITS);
  if (first)
    request_add_string(message, first, second ? CGPU_CONTINUES : CGPU_ENDS_AND_WAITS);
  if (second)
    request_add_string(message, second, CGPU_ENDS_AND_WAITS);
  return request_result(message);
}

CHANNEL_SHARED int64_t call_with_strings(enum cgpu_opcode opcode, const char *first,
                                         const char *second, int64_t number) {
  struct channel_message message;
  channel_begin(&message, opcode, 0);
  return call_send(&message, (struct cgpu_call){number, 0, 0}, first, second);
}

CHANNEL_SHARED int64_t call_on_path(enum cgpu_opcode opcode, const char *path, int64_t first,
                                    int64_t second, int64_t third) {
  struct channel_message message;
  channel_begin(&message, opcode, 0);
  return call_send(&message, (struct cgpu_call){first, second, third}, path, NULL);
}

static inline int64_t call_with_numbers(enum cgpu_opcode opcode, int64_t first, int64_t second,
                                        int64_t third) {
  return call_on_path(opcode, NULL, first, second, third);
}

static inline int64_t call_on_stream(enum cgpu_opcode opcode, uint32_t stream, int64_t number) {
  struct cgpu_call numbers = {number, 0, 0};
  return request_send(opcode, stream, &numbers, sizeof numbers);
}

CHANNEL_SHARED int64_t call_with_bytes(enum cgpu_opcode opcode, struct cgpu_call numbers,
                                       const void *bytes, size_t length) {
  struct channel_message message;
  channel_begin(&message, opcode, 0);
  channel_send(&message, &numbers, sizeof numbers, CGPU_CONTINUES);
  channel_send(&message, bytes, length, CGPU_ENDS_AND_WAITS);
  return request_result(&message);
}

// For a reply with bytes. The caller has its turn, and may be told CGPU_REPLY_AGAIN.
static inline int64_t call_fetch_alone(enum cgpu_opcode opcode, uint32_t stream, void *destination,
                                       struct cgpu_call numbers, const char *path) {
  struct channel_message message;
  channel_begin(&message, opcode, stream);
  message.destination = destination;
  return call_send(&message, numbers, path, NULL);
}

// `path` may be null.
CHANNEL_SHARED int64_t call_fetch(enum cgpu_opcode opcode, void *destination, const char *path,
                                  int64_t number) {
  int64_t result = 0;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      do
        result = call_fetch_alone(opcode, 0, destination, (struct cgpu_call){number, 0, 0}, path);
      while (result == CGPU_REPLY_AGAIN);
    }
  }
  return result;
}

#endif
