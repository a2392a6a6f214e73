#include "internal/call.h"
#include "opening.h"
#include <stdio.h>

FILE *fdopen(int descriptor, const char *mode) {
  return opening_finish(call_with_strings(CGPU_OPCODE_FDOPEN, mode, NULL, descriptor));
}
