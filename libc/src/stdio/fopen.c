#include "opening.h"
#include <stdio.h>

FILE *fopen(const char *restrict path, const char *restrict mode) {
  return opening_finish(request_with_strings(CGPU_OPCODE_OPEN, path, mode));
}
