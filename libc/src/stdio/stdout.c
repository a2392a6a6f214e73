#include "standard_stream.h"

STANDARD_STREAM(stdout, CGPU_STREAM_OUT);

FILE **__cgpu_stdout(void) {
  return &stdout_variable;
}
