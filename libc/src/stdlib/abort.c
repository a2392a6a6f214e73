#include "internal/failure.h"
#include "src/signal/handlers.h"
#include <stdlib.h>

void abort(void) {
  signal_before_abort();
  struct channel_message message;
  channel_begin(&message, CGPU_OPCODE_ABORT, 0);
  failure_send(&message, 0, CGPU_ENDS_AND_WAITS);
  __builtin_trap();
}
