#include "standard_stream.h"

STANDARD_STREAM(stdin, CGPU_STREAM_IN);

FILE **__cgpu_stdin(void) {
  return &stdin_variable;
}
