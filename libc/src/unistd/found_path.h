// A path that the host finds, for getcwd and realpath.
#ifndef CGPU_UNISTD_FOUND_PATH_H
#define CGPU_UNISTD_FOUND_PATH_H

#include "internal/call.h"
#include <stdlib.h>

// Puts it in `buffer`, or if that is null in a new block of `size` bytes.
CHANNEL_SHARED char *found_path(enum cgpu_opcode opcode, const char *path, char *buffer,
                                size_t size) {
  char *found = buffer ? buffer : malloc(size);
  if (!found || call_fetch(opcode, found, path, (int64_t)size) >= 0)
    return found;
  if (!buffer)
    free(found);
  return NULL;
}

#endif
