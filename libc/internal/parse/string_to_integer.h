// The work of the strtol family. Every type in it has 64 bits.
#ifndef CGPU_INTERNAL_PARSE_STRING_TO_INTEGER_H
#define CGPU_INTERNAL_PARSE_STRING_TO_INTEGER_H

#include "window.h"

_Static_assert(sizeof(long) == sizeof(uint64_t) && sizeof(intmax_t) == sizeof(uint64_t),
               "the strtol family shares one width");

// Passes 0x where the base allows it and a digit follows, and returns the base of the digits.
static inline uint32_t parse_base_prefix(struct cursor *cursor, uint32_t base) {
  if (base != 0 && base != 16)
    return base;
  if (cursor_peek(cursor) != '0')
    return base == 0 ? 10 : 16;
  const char *zero = cursor->place;
  if (!parse_is_letter(zero[1], 'x') || parse_digit_value(zero[2]) >= 16)
    return base == 0 ? 8 : 16;
  *cursor = cursor_at(zero + 2);
  return 16;
}

static inline uint64_t parse_integer(const char *text, char **end, int asked_base, bool is_signed) {
  if (asked_base < 0 || asked_base == 1 || asked_base > PARSE_LARGEST_BASE) {
    errno = EINVAL;
    return 0;
  }
  struct window_number number;
  if (asked_base == 10 && window_can_open(text) && window_read_integer(text, &number)) {
    if (end)
      *end = (char *)text + number.length;
    return number.negative ? -number.digits : number.digits;
  }

  struct cursor cursor = cursor_at(text);
  cursor_skip_space(&cursor);
  bool negative = cursor_read_sign(&cursor);
  uint32_t base = parse_base_prefix(&cursor, (uint32_t)asked_base);

  const char *first_digit = cursor.place;
  struct magnitude magnitude = {0, 0};
  if (base == 10) {
    cursor_read_decimal(&cursor, &magnitude, false);
  } else {
    for (; parse_digit_value(cursor_peek(&cursor)) < base; cursor_advance(&cursor, 1))
      magnitude_append(&magnitude, base, parse_digit_value(cursor_peek(&cursor)));
  }
  if (end)
    *end = (char *)text + (cursor.place == first_digit ? 0 : cursor.place - text);
  return magnitude_to_integer(magnitude, negative, is_signed);
}

#endif
