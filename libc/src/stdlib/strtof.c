#include <stdlib.h>

#include "internal/parse/string_to_float.h"

float strtof(const char *restrict text, char **restrict end) {
  struct parsed_float parsed;
  if (!parse_ordinary_float(text, FORMAT_OF_FLOAT, &parsed)) {
    uint32_t words[EXACT_FLOAT_WORDS];
    parsed = parse_any_float(text, FORMAT_OF_FLOAT, words);
  }
  if (end)
    *end = (char *)text + parsed.length;
  return float_from_bits(parsed.bits);
}
