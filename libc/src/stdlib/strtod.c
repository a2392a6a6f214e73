#include <stdlib.h>

#include "internal/parse/string_to_float.h"

double strtod(const char *restrict text, char **restrict end) {
  struct parsed_float parsed;
  if (!parse_ordinary_float(text, FORMAT_OF_DOUBLE, &parsed)) {
    uint32_t words[EXACT_DOUBLE_WORDS];
    parsed = parse_any_float(text, FORMAT_OF_DOUBLE, words);
  }
  if (end)
    *end = (char *)text + parsed.length;
  return double_from_bits(parsed.bits);
}
