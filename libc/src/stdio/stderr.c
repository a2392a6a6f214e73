#include "standard_stream.h"

STANDARD_STREAM(stderr, CGPU_STREAM_ERROR);

FILE **__cgpu_stderr(void) {
  return &stderr_variable;
}
