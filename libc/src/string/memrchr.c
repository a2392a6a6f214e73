#include <string.h>

#include "scan.h"

void *memrchr(const void *bytes, int wanted, size_t count) {
  const unsigned char *start = bytes;
  size_t left = count;
  for (; left > 0 && (!SCAN_READS_AHEAD || count - left < WIDE_BYTES); left--)
    if (start[left - 1] == (unsigned char)wanted)
      return (void *)(start + left - 1);

  while (left > 0) {
    const unsigned char *last = start + left - 1;
    uint32_t step = wide_offset(last) + 1;
    wide marks = wide_mark_zero(scan_load(last) ^ wide_repeat((unsigned char)wanted));
    uint32_t hits = wide_gather(marks) & ((1U << step) - 1);
    if (hits != 0) {
      uint32_t distance = wide_offset(last) - wide_last_bit(hits);
      return distance < left ? (void *)(last - distance) : NULL;
    }
    left -= step < left ? step : left;
  }
  return NULL;
}
