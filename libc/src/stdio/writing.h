// Writes to stdout do not wait for the host. Writes to any other stream do, and report its result.
#ifndef CGPU_STDIO_WRITING_H
#define CGPU_STDIO_WRITING_H

#include "internal/gpu/unordered.h"
#include "reading.h"

// C asks for a seek between a read and a write, but glibc does not, so programs leave it out.
static inline void writing_begin(struct channel_message *message, enum cgpu_opcode opcode,
                                 FILE *file) {
  uint32_t stream = stream_number(file);
  if (stream > CGPU_STREAM_ERROR && gpu_unordered_load(reading_word(stream)) >= READING_ONE_BYTE)
    reading_give_back_all(stream);
  channel_begin(message, opcode, stream);
}

static inline enum cgpu_ending writing_ending(const struct channel_message *message) {
  return message->stream == CGPU_STREAM_OUT ? CGPU_ENDS : CGPU_ENDS_AND_WAITS;
}

// Sets errno if the write failed. As with any buffered stream, a failure of stdout shows some time
// after the write that met it.
static inline bool writing_succeeded(const struct channel_message *message) {
  int error = message->reply.error;
  if (!error && message->stream == CGPU_STREAM_OUT)
    error = (int)gpu_unordered_load(&__cgpu_channel_progress.output_error);
  if (error)
    errno = error;
  return !error;
}

// Returns `length`, or after a failure a smaller count or -1.
CHANNEL_SHARED int64_t writing_send(enum cgpu_opcode opcode, FILE *file, const void *bytes,
                                    size_t length) {
  struct channel_message message;
  writing_begin(&message, opcode, file);
  channel_send(&message, bytes, length, writing_ending(&message));
  if (writing_succeeded(&message))
    return (int64_t)length;
  return message.reply.value > 0 ? message.reply.value : -1;
}

#endif
