#include "internal/parse/scan.h"
#include "reading.h"
#include <stdio.h>

static inline void vfscanf_feed(struct scan *scan, uint32_t stream) {
  _Alignas(8) unsigned char bytes[48];
  size_t length = 0, taken = 0;
  while (scan_wants_input(scan)) {
    if (taken == length) {
      length = reading_fetch(stream, bytes, sizeof bytes, CGPU_READ_BUFFERED).length;
      taken = 0;
    }
    taken += scan_offer(scan, length > 0 ? bytes[taken] : EOF);
  }
  if (taken < length)
    reading_give_back(stream, bytes + taken, length - taken);
}

int vfscanf(FILE *restrict file, const char *restrict format, va_list arguments) {
  uint32_t stream = stream_number(file);
  struct scan scan;
  scan_begin(&scan, format, arguments);
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      uint64_t *word = reading_lock(stream);
      vfscanf_feed(&scan, stream);
      reading_unlock(word, READING_EMPTY);
    }
  }
  return scan_end(&scan);
}
