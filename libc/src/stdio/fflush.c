#include "flushing.h"
#include <stdio.h>

int fflush(FILE *file) {
  if (!file)
    return flushing_request(CGPU_OPCODE_FLUSH_ALL, NULL);
  return flushing_request(CGPU_OPCODE_FLUSH, file);
}
