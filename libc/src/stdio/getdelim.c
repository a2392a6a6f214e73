#include "reading.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The host stops only at a newline. For another delimiter, what is read past it must go back.
enum { GETDELIM_FIRST_SIZE = 128, GETDELIM_MOST_AHEAD = CGPU_SLOT_BYTES };

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it takes getline's call of getdelim to free the line.
// The caller holds the stream's lock.
static inline ssize_t getdelim_locked(char **line, size_t *size, int delimiter, uint32_t stream) {
  size_t length = 0;
  for (;;) {
    if (!*line || *size < length + 2) {
      size_t larger = 2 * length + GETDELIM_FIRST_SIZE;
      char *moved = realloc(*line, larger);
      if (!moved)
        return -1;
      *line = moved;
      *size = larger;
    }
    char *next = *line + length;
    size_t room = *size - length - 1;
    bool is_line = delimiter == '\n';
    struct reading_result part = reading_fetch(
        stream, next, is_line || room < GETDELIM_MOST_AHEAD ? room : GETDELIM_MOST_AHEAD,
        is_line ? CGPU_READ_LINE : CGPU_READ_BUFFERED);
    const char *found = memchr(next, delimiter, part.length);
    size_t kept = found ? (size_t)(found - next) + 1 : part.length;
    if (kept < part.length)
      reading_give_back(stream, next + kept, part.length - kept);
    length += kept;
    (*line)[length] = '\0';
    if (found || part.failed || part.length == 0)
      return length > 0 ? (ssize_t)length : -1;
  }
}
// NOLINTEND(clang-analyzer-unix.Malloc)

ssize_t getdelim(char **restrict line, size_t *restrict size, int delimiter, FILE *restrict file) {
  if (!line || !size) {
    errno = EINVAL;
    return -1;
  }
  uint32_t stream = stream_number(file);
  ssize_t length = -1;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      uint64_t *word = reading_lock(stream);
      length = getdelim_locked(line, size, delimiter, stream);
      reading_unlock(word, READING_EMPTY);
    }
  }
  return length;
}

ssize_t getline(char **restrict line, size_t *restrict size, FILE *restrict file) {
  return getdelim(line, size, '\n', file);
}
