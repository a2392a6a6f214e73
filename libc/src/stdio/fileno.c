#include "internal/call.h"
#include "stream.h"
#include <stdio.h>

int fileno(FILE *file) {
  return (int)call_on_stream(CGPU_OPCODE_FILENO, stream_number(file), 0);
}
