#include "internal/call.h"
#include "stream.h"
#include <stdio.h>

// NOLINTNEXTLINE(readability-non-const-parameter): the buffer is the host's, as C allows.
int setvbuf(FILE *restrict file, char *restrict buffer, int mode, size_t size) {
  (void)buffer;
  (void)size;
  return (int)call_on_stream(CGPU_OPCODE_SETVBUF, stream_number(file), mode);
}
