#include "flushing.h"
#include <stdio.h>

int fclose(FILE *file) {
  return flushing_request(CGPU_OPCODE_CLOSE, file);
}
