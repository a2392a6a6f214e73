#include "internal/call.h"
#include <limits.h>
#include <unistd.h>

int getentropy(void *bytes, size_t count) {
  if (count > GETENTROPY_MAX) {
    errno = EIO;
    return -1;
  }
  for (size_t start = 0; start < count; start += CGPU_SLOT_BYTES) {
    size_t part = count - start < CGPU_SLOT_BYTES ? count - start : CGPU_SLOT_BYTES;
    if (call_fetch(CGPU_OPCODE_GETENTROPY, (char *)bytes + start, NULL, (int64_t)part) < 0)
      return -1;
  }
  return 0;
}
