// Names for temporary files.
#ifndef CGPU_STDLIB_TEMPORARY_H
#define CGPU_STDLIB_TEMPORARY_H

#include "internal/call.h"
#include <string.h>

enum { TEMPORARY_LETTERS = sizeof "XXXXXX" - 1, TEMPORARY_ATTEMPTS = 100 };

// Puts random letters at the end of `path`.
CHANNEL_SHARED bool temporary_draw(char *path) {
  static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  uint64_t bits = 0;
  if (call_fetch(CGPU_OPCODE_GETENTROPY, &bits, NULL, sizeof bits) < 0)
    return false;
  char *letters = path + strlen(path) - TEMPORARY_LETTERS;
  for (int place = 0; place < TEMPORARY_LETTERS; place++, bits >>= 10)
    letters[place] = alphabet[(uint32_t)(bits & 1023) % (sizeof alphabet - 1)];
  return true;
}

// Makes the request, which creates a file, under new names until one is not taken.
CHANNEL_SHARED int temporary_create(char *pattern, enum cgpu_opcode opcode, int first, int second) {
  size_t length = strlen(pattern);
  if (length < TEMPORARY_LETTERS || strcmp(pattern + length - TEMPORARY_LETTERS, "XXXXXX") != 0) {
    errno = EINVAL;
    return -1;
  }
  for (int attempt = 0; attempt < TEMPORARY_ATTEMPTS && temporary_draw(pattern); attempt++) {
    int result = (int)call_on_path(opcode, pattern, first, second, 0);
    if (result >= 0 || errno != EEXIST)
      return result;
  }
  return -1;
}

#endif
