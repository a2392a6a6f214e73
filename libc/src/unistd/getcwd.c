#include "found_path.h"
#include <limits.h>
#include <unistd.h>

char *getcwd(char *buffer, size_t size) {
  if (buffer && size == 0) {
    errno = EINVAL;
    return NULL;
  }
  return found_path(CGPU_OPCODE_GETCWD, NULL, buffer, size > 0 ? size : PATH_MAX);
}
