// Loops too simple to be wrong, from which tests work out what to expect.
#ifndef CGPU_HARNESS_REFERENCE_H
#define CGPU_HARNESS_REFERENCE_H

#include "context.h"

static inline size_t smaller_of(size_t left, size_t right) {
  return left < right ? left : right;
}

static inline int sign_of(int value) {
  return (value > 0) - (value < 0);
}

// The ranges must not overlap.
TEST_HELPER void reference_copy(char *to, const char *from, size_t count) {
  for (size_t index = 0; index < count; index++)
    to[index] = from[index];
}

TEST_HELPER void reference_fill(char *to, char value, size_t count) {
  for (size_t index = 0; index < count; index++)
    to[index] = value;
}

// -1, 0 or 1, by the first bytes that differ, taken as unsigned.
TEST_HELPER int reference_order(const char *left, const char *right, size_t count) {
  for (size_t index = 0; index < count; index++)
    if (left[index] != right[index])
      return (unsigned char)left[index] < (unsigned char)right[index] ? -1 : 1;
  return 0;
}

static inline bool same_bytes(const char *left, const char *right, size_t count) {
  return reference_order(left, right, count) == 0;
}

// `left` may be null, as after a failure.
TEST_HELPER bool same_text(const char *left, const char *right) {
  for (; left && *left == *right; left++, right++)
    if (*left == '\0')
      return true;
  return false;
}

TEST_HELPER const char *reference_first(const char *bytes, char wanted, size_t count) {
  for (size_t index = 0; index < count; index++)
    if (bytes[index] == wanted)
      return bytes + index;
  return NULL;
}

TEST_HELPER const char *reference_last(const char *bytes, char wanted, size_t count) {
  const char *last = NULL;
  for (size_t index = 0; index < count; index++)
    if (bytes[index] == wanted)
      last = bytes + index;
  return last;
}

TEST_HELPER size_t reference_length(const char *text) {
  size_t length = 0;
  while (text[length] != '\0')
    length++;
  return length;
}

// Whether `value`, as an unsigned char, is one of the bytes before the terminator of `members`.
TEST_HELPER bool reference_is_member(const char *members, int value) {
  for (; *members != '\0'; members++)
    if ((unsigned char)*members == value)
      return true;
  return false;
}

#endif
