// What the comparisons of this folder share.
#ifndef CGPU_TESTS_DIFFERENTIAL_POSIX_BOTH_H
#define CGPU_TESTS_DIFFERENTIAL_POSIX_BOTH_H

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "differential/ours.h"
#include "harness/test.h"

int *ours_errno(void);

#define ONE_OF(array) ((array)[random_below(test, sizeof(array) / sizeof *(array))])

// Clears both errnos for the next of `count` rounds, if there is one.
static inline bool round_begins(struct test *test, unsigned long round, unsigned long count) {
  test_note(test, "round", (long)round);
  errno = *ours_errno() = 0;
  return round < count * test->scale && !test->failed;
}

static inline void use_locale_in_both(struct test *test, const char *name) {
  CHECK(setlocale(LC_ALL, name) && OURS(setlocale)(LC_ALL, name));
}

// Joins up to `most` of the pieces, which are separated by `|` in `pieces`.
TEST_HELPER void join_pieces(struct test *test, char *to, const char *pieces, size_t most) {
  size_t count = 1;
  for (const char *next = pieces; *next != '\0'; next++)
    count += *next == '|';
  for (size_t left = random_below(test, most + 1); left > 0; left--) {
    const char *piece = pieces;
    for (size_t skipped = random_below(test, count); skipped > 0; skipped--)
      piece = strchr(piece, '|') + 1;
    to = mempcpy(to, piece, strcspn(piece, "|"));
  }
  *to = '\0';
}

#endif
