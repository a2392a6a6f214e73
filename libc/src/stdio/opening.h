// The last step of every function that opens a stream.
#ifndef CGPU_STDIO_OPENING_H
#define CGPU_STDIO_OPENING_H

#include "reading.h"

// `stream` is the host's reply.
static inline FILE *opening_finish(int64_t stream) {
  if (stream < 0)
    return NULL;
  reading_open((uint32_t)stream);
  return (FILE *)stream;
}

#endif
