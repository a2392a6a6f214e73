// The strtol family for wide strings.
#include "internal/parse/digits.h"
#include "narrow.h"
#include <wchar.h>

__attribute__((noinline)) static uint64_t integers_parse(const wchar_t *text, wchar_t **end,
                                                         int asked_base, bool is_signed) {
  if (asked_base < 0 || asked_base == 1 || asked_base > PARSE_LARGEST_BASE) {
    errno = EINVAL;
    return 0;
  }
  const wchar_t *next = narrow_after_space(text);
  bool negative = *next == L'-';
  next += parse_is_sign(*next);
  uint32_t base = (uint32_t)asked_base;
  if ((base == 0 || base == 16) && *next == L'0' && parse_is_letter(next[1], 'x') &&
      parse_digit_value(next[2]) < 16) {
    base = 16;
    next += 2;
  }
  if (base == 0)
    base = *next == L'0' ? 8 : 10;
  struct magnitude magnitude = {0, 0};
  for (; parse_digit_value(*next) < base; text = ++next)
    magnitude_append(&magnitude, base, parse_digit_value(*next));
  if (end)
    *end = (wchar_t *)text;
  return magnitude_to_integer(magnitude, negative, is_signed);
}

long wcstol(const wchar_t *restrict text, wchar_t **restrict end, int base) {
  return (long)integers_parse(text, end, base, true);
}

long long wcstoll(const wchar_t *restrict text, wchar_t **restrict end, int base) {
  return wcstol(text, end, base);
}

unsigned long wcstoul(const wchar_t *restrict text, wchar_t **restrict end, int base) {
  return integers_parse(text, end, base, false);
}

unsigned long long wcstoull(const wchar_t *restrict text, wchar_t **restrict end, int base) {
  return wcstoul(text, end, base);
}
