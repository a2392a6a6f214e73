// Reading a stream, which may take several requests, and so takes the stream's lock.
//
// One word for each stream is that lock, and also holds up to seven bytes that fgetc has read
// ahead: the next one lowest, and a 1 above the last. Taking the lock gives them back to the host.
#ifndef CGPU_STDIO_READING_H
#define CGPU_STDIO_READING_H

#include "internal/gpu/unordered.h"
#include "internal/turns.h"
#include "stream.h"

enum { READING_EMPTY = 0, READING_LOCKED = 2, READING_ONE_BYTE = 0x100 };

// One for each place in the host's table, with the stream that was last opened there.
static struct reading_place {
  uint64_t word, stream;
} reading_places[CGPU_STREAMS];

// A stream that has lost its place gets the word of place 0, which never holds bytes.
static inline uint64_t *reading_word(uint32_t stream) {
  struct reading_place *place = &reading_places[stream % CGPU_STREAMS];
  bool owns_place = stream < CGPU_STREAMS || gpu_unordered_load(&place->stream) == stream;
  return owns_place ? &place->word : &reading_places[0].word;
}

// The last stream in this place may still hold the lock, as its fclose returns. If its server was
// stopped instead, it may have left bytes.
static inline void reading_open(uint32_t stream) {
  struct reading_place *place = &reading_places[stream % CGPU_STREAMS];
  uint64_t ahead = gpu_unordered_load(&place->word);
  if (ahead >= READING_ONE_BYTE)
    gpu_unordered_replace(&place->word, ahead, READING_EMPTY);
  gpu_store_release(&place->stream, stream);
}

CHANNEL_SHARED void reading_give_back(uint32_t stream, const void *bytes, size_t length) {
  struct channel_message message;
  channel_begin(&message, CGPU_OPCODE_UNREAD, stream);
  channel_send(&message, bytes, length, CGPU_ENDS);
}

// Returns the word to unlock.
CHANNEL_SHARED uint64_t *reading_lock(uint32_t stream) {
  uint64_t *word = reading_word(stream);
  uint64_t ahead;
  while ((ahead = gpu_unordered_load(word)) == READING_LOCKED ||
         !gpu_unordered_replace(word, ahead, READING_LOCKED))
    gpu_pause();
  if (ahead >= READING_ONE_BYTE)
    reading_give_back(stream, &ahead, (63 - (size_t)__builtin_clzll(ahead)) / 8);
  return word;
}

static inline void reading_unlock(uint64_t *word, uint64_t ahead) {
  gpu_store_release(word, ahead);
}

CHANNEL_SHARED void reading_give_back_all(uint32_t stream) {
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1)
    if (turns_is_mine(turns))
      reading_unlock(reading_lock(stream), READING_EMPTY);
}

struct reading_result {
  size_t length;
  bool failed;
};

// The caller holds the lock. Waits until `mode` is satisfied, the file ends or there is an error.
CHANNEL_SHARED struct reading_result reading_fetch(uint32_t stream, void *buffer, size_t limit,
                                                   enum cgpu_read_mode mode) {
  unsigned char *bytes = buffer;
  size_t length = 0;
  for (;;) {
    struct cgpu_read read = {limit - length, mode};
    struct channel_message message;
    channel_begin(&message, CGPU_OPCODE_READ, stream);
    message.destination = bytes + length;
    channel_send(&message, &read, sizeof read, CGPU_ENDS_AND_WAITS);
    length += message.reply.length;
    bool is_enough = length > 0 && (mode == CGPU_READ_BUFFERED ||
                                    (mode == CGPU_READ_LINE && bytes[length - 1] == '\n'));
    if (request_result(&message) != 0 || is_enough || length == limit)
      return (struct reading_result){length, message.reply.error != 0};
  }
}

CHANNEL_SHARED struct reading_result reading_read(FILE *file, void *buffer, size_t limit,
                                                  enum cgpu_read_mode mode) {
  uint32_t stream = stream_number(file);
  struct reading_result result = {0, false};
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      uint64_t *word = reading_lock(stream);
      result = reading_fetch(stream, buffer, limit, mode);
      reading_unlock(word, READING_EMPTY);
    }
  }
  return result;
}

// For a request that depends on the position in the stream.
CHANNEL_SHARED int64_t reading_request(enum cgpu_opcode opcode, FILE *file, const void *bytes,
                                       size_t length) {
  uint32_t stream = stream_number(file);
  if (stream == CGPU_STREAM_OUT || stream == CGPU_STREAM_ERROR)
    return request_send(opcode, stream, bytes, length);
  int64_t result = 0;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      uint64_t *word = reading_lock(stream);
      result = request_send(opcode, stream, bytes, length);
      reading_unlock(word, READING_EMPTY);
    }
  }
  return result;
}

#endif
