// The strtod family for wide strings.
#include "internal/parse/float_reader.h"
#include "narrow.h"
#include <wchar.h>

__attribute__((noinline)) static float_bits reals_parse(const wchar_t *text, wchar_t **end,
                                                        struct float_format format) {
  uint32_t words[EXACT_LONG_DOUBLE_WORDS];
  struct float_reader reader;
  float_reader_begin(&reader, format, words);
  const wchar_t *next = narrow_after_space(text), *last = text;
  while (float_reader_take(&reader, narrow_character(*next++)))
    if (reader.complete)
      last = next;
  if (end)
    *end = (wchar_t *)last;
  return last == text ? 0 : float_reader_finish(&reader);
}

double wcstod(const wchar_t *restrict text, wchar_t **restrict end) {
  return double_from_bits(reals_parse(text, end, FORMAT_OF_DOUBLE));
}

float wcstof(const wchar_t *restrict text, wchar_t **restrict end) {
  return float_from_bits(reals_parse(text, end, FORMAT_OF_FLOAT));
}

#if LONG_DOUBLE_IS_DOUBLE

double wcstold_as_double(const wchar_t *restrict text, wchar_t **restrict end) __asm__("wcstold");

__attribute__((weak)) double wcstold_as_double(const wchar_t *restrict text,
                                               wchar_t **restrict end) {
  return wcstod(text, end);
}

#else

long double wcstold(const wchar_t *restrict text, wchar_t **restrict end) {
  return long_double_from_bits(reals_parse(text, end, FORMAT_OF_LONG_DOUBLE));
}

#endif
