#include "internal/call.h"
#include <stdio.h>
#include <stdlib.h>

int vdprintf(int descriptor, const char *restrict format, va_list arguments) {
  char *text;
  int length = vasprintf(&text, format, arguments);
  for (int done = 0; done < length;) {
    int64_t part = call_with_bytes(CGPU_OPCODE_PWRITE, (struct cgpu_call){descriptor, -1, 0},
                                   text + done, (size_t)(length - done));
    if (part < 0)
      length = -1;
    done += (int)part;
  }
  free(text);
  return length;
}
