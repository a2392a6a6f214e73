#include "internal/call.h"
#include "internal/null_default.h"
#include "stream.h"
#include <stdio.h>

WITH_NULL_DEFAULT FILE *freopen(const char *restrict path, const char *restrict mode,
                                FILE *restrict file) {
  // This returns what fgetc has read ahead. As C says, a failure is ignored.
  (void)fflush(file);
  struct channel_message message;
  channel_begin(&message, CGPU_OPCODE_FREOPEN, stream_number(file));
  struct cgpu_call numbers = {path != NULL, 0, 0};
  return call_send(&message, numbers, path ? path : "", mode) == 0 ? file : NULL;
}
