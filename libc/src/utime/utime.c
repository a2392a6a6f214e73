#include "internal/call.h"
#include <utime.h>

int utime(const char *path, const struct utimbuf *times) {
  return (int)call_on_path(CGPU_OPCODE_UTIME, path, times != NULL, times ? times->actime : 0,
                           times ? times->modtime : 0);
}
