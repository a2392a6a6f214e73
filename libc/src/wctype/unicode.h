// Finds a character in Unicode's tables. In the "C" locale they are read only for ASCII.
#ifndef CGPU_WCTYPE_UNICODE_H
#define CGPU_WCTYPE_UNICODE_H

#include "internal/locale_state.h"
#include "internal/unicode/tables.h"
#include "internal/utf8.h"
#include <stddef.h>
#include <wctype.h>

// The last of `count` rows that begins at or before the character, or else the first row. Each row
// has `size` bytes, and starts as an entry of the properties does.
__attribute__((noinline, unused)) static const void *
unicode_find(const void *rows, uint32_t count, uint32_t size, uint32_t character) {
  const char *first = rows;
  while (count > 1) {
    const char *middle = first + (size_t)(count / 2) * size;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the tables are all set.
    first = *(const uint32_t *)middle >> UNICODE_PROPERTY_BITS <= character ? middle : first;
    count -= count / 2;
  }
  return first;
}

#define UNICODE_FIND(table, character)                                                             \
  unicode_find(table, sizeof(table) / sizeof *(table), sizeof *(table), character)

// The place of `name` in a list of names that each end in a space, counted from 1, or else 0.
static inline unsigned unicode_number_of(const char *name, const char *list) {
  for (unsigned number = 1; *list != '\0'; number++) {
    const char *rest = name;
    for (; *list != ' '; list++)
      rest = rest && *rest == *list ? rest + 1 : NULL;
    list++;
    if (rest && *rest == '\0')
      return number;
  }
  return 0;
}

#endif
