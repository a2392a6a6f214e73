// The work of the strtod family: two ways for ordinary decimal numbers, short and long, which stay
// in registers, and a general way. Each starts again from the beginning.
#ifndef CGPU_INTERNAL_PARSE_STRING_TO_FLOAT_H
#define CGPU_INTERNAL_PARSE_STRING_TO_FLOAT_H

#include "float_reader.h"
#include "quick_float.h"
#include "window.h"

// Returned by value, so that the caller's end pointer need not live in memory. That pointer is the
// text's own plus the length, so a compiler still knows which memory the next number is in.
struct parsed_float {
  float_bits bits;
  size_t length;
};

// `words` needs room for the format's EXACT_..._WORDS.
__attribute__((noinline, unused)) static struct parsed_float
parse_any_float(const char *text, struct float_format format, uint32_t *words) {
  struct float_reader reader;
  float_reader_begin(&reader, format, words);
  const char *place = text, *end = text;
  while (parse_is_space(*place))
    place++;
  while (float_reader_take(&reader, (unsigned char)*place++))
    if (reader.complete)
      end = place;
  return (struct parsed_float){end == text ? 0 : float_reader_finish(&reader),
                               (size_t)(end - text)};
}

// The cursor is at an `e`. If an exponent follows, adds it to `power` and moves `end` past it.
// Gives up on a long one.
static inline bool parse_ordinary_exponent(struct cursor *cursor, int64_t *power,
                                           const char **end) {
  cursor_advance(cursor, 1);
  bool negative = cursor_read_sign(cursor);
  int exponent = 0;
  while (character_is_digit(cursor_peek(cursor)) && exponent < 1000) {
    exponent = exponent * 10 + cursor_peek(cursor) - '0';
    cursor_advance(cursor, 1);
    *end = cursor->place;
  }
  *power += negative ? -exponent : exponent;
  return exponent < 1000;
}

// Gives up on all but a number that fits in a window, and has no exponent.
static inline bool parse_short_float(const char *text, struct float_format format,
                                     struct parsed_float *parsed) {
  struct window_number number;
  if (!window_can_open(text) || !window_read_real(text, &number))
    return false;
  // Two comparisons are quicker than the table that the compiler would make of them.
  uint32_t next = gpu_hide_number((uint32_t)window_end(text, &number) | CHARACTER_LOWER_CASE_BIT);
  parsed->length = number.length;
  parsed->bits = 0;
  if (number.digits != 0 &&
      !quick_with_common_power(number.digits, number.power, format, &parsed->bits))
    return false;
  parsed->bits |= number.negative ? float_sign_bit(format) : 0;
  return next != 'e' && next != 'x';
}

// For float and double. Gives up on all but a decimal number whose digits fit in 64 bits.
static inline bool parse_ordinary_float(const char *text, struct float_format format,
                                        struct parsed_float *parsed) {
  if (parse_short_float(text, format, parsed))
    return true;
  struct cursor cursor = cursor_at(text);
  cursor_skip_space(&cursor);
  bool negative = cursor_read_sign(&cursor);

  struct magnitude digits = {0, 0};
  const char *first = cursor.place;
  const char *fraction = cursor_read_decimal(&cursor, &digits, true);
  int64_t power = fraction ? fraction - cursor.place : 0;
  bool has_digits = cursor.place != first + (fraction != NULL);
  if (!has_digits || digits.excess != 0 || parse_is_letter(cursor_peek(&cursor), 'x'))
    return false;

  const char *end = cursor.place;
  if (parse_is_letter(cursor_peek(&cursor), 'e') && !parse_ordinary_exponent(&cursor, &power, &end))
    return false;
  parsed->length = (size_t)(end - text);
  if (!quick_to_float(digits.value, power, format, &parsed->bits))
    return false;
  if (negative)
    parsed->bits |= float_sign_bit(format);
  return true;
}

#endif
