#include "internal/call.h"
#include "opening.h"
#include <stdio.h>

FILE *tmpfile(void) {
  return opening_finish(call_on_stream(CGPU_OPCODE_TMPFILE, 0, 0));
}
