// What the tables say of each character. libc/generators/unicode.c prints them.
#ifndef CGPU_INTERNAL_UNICODE_PROPERTIES_H
#define CGPU_INTERNAL_UNICODE_PROPERTIES_H

#include <stdint.h>

enum {
  UNICODE_PRINTABLE = 1,
  UNICODE_LETTER = 2,
  UNICODE_UPPER = 4,
  UNICODE_LOWER = 8,
  UNICODE_SPACE = 16,
  UNICODE_BLANK = 32,
  UNICODE_CONTROL = 64,
  // An entry of `unicode_properties` has these low bits, below the first character that has them.
  UNICODE_PROPERTY_BITS = 8,
};

// `count` characters, `stride` apart, to each of which `change` is added. `start` has the first of
// them above the count, as in an entry of the properties.
struct unicode_mapping {
  uint32_t start;
  int32_t change : 24;
  uint32_t stride : 8;
};

#endif
