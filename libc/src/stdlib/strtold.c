#include <stdlib.h>

#include "internal/parse/string_to_float.h"

#if LONG_DOUBLE_IS_DOUBLE

double strtold_as_double(const char *restrict text, char **restrict end) __asm__("strtold");

__attribute__((weak)) double strtold_as_double(const char *restrict text, char **restrict end) {
  return strtod(text, end);
}

#else

long double strtold(const char *restrict text, char **restrict end) {
  uint32_t words[EXACT_LONG_DOUBLE_WORDS];
  struct parsed_float parsed = parse_any_float(text, FORMAT_OF_LONG_DOUBLE, words);
  if (end)
    *end = (char *)text + parsed.length;
  return long_double_from_bits(parsed.bits);
}

#endif
