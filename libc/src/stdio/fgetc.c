#include "reading.h"
#include <stdio.h>

CHANNEL_SHARED int fgetc_read_ahead(uint32_t stream) {
  uint64_t bytes = 0;
  uint64_t *word = reading_lock(stream);
  size_t length = reading_fetch(stream, &bytes, sizeof bytes, CGPU_READ_BUFFERED).length;
  reading_unlock(word, length > 1 ? bytes >> 8 | (uint64_t)1 << 8 * (length - 1) : READING_EMPTY);
  return length > 0 ? (unsigned char)bytes : EOF;
}

int fgetc(FILE *file) {
  uint32_t stream = stream_number(file);
  uint64_t *word = reading_word(stream);
  uint64_t ahead = gpu_unordered_load(word);
  if (ahead >= READING_ONE_BYTE && gpu_unordered_replace(word, ahead, ahead >> 8))
    return (unsigned char)ahead;
  int character = EOF;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1)
    if (turns_is_mine(turns))
      character = fgetc_read_ahead(stream);
  return character;
}
