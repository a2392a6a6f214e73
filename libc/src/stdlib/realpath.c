#include "src/unistd/found_path.h"
#include <limits.h>
#include <stdlib.h>

char *realpath(const char *restrict path, char *restrict resolved) {
  if (!path) {
    errno = EINVAL;
    return NULL;
  }
  return found_path(CGPU_OPCODE_REALPATH, path, resolved, PATH_MAX);
}
