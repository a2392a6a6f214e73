// Reads a short decimal number with no loop, from a window of its first 16 characters. That takes
// half the instructions of a cursor. Each function gives up on what it cannot finish.
#ifndef CGPU_INTERNAL_PARSE_WINDOW_H
#define CGPU_INTERNAL_PARSE_WINDOW_H

#include "cursor.h"
#include "src/string/wide.h"

// The aligned words that hold a window.
enum { WINDOW_WORDS = WIDE_BYTES / WIDE_WORD_BYTES + 1 };

// A number's text, and the value of its digits.
struct window_number {
  uint64_t digits;
  // Of ten, by which to multiply the digits.
  int power;
  uint32_t length;
  bool negative;
};

static inline bool window_can_open(const char *text) {
#ifdef CGPU_NO_READ_AHEAD
  (void)text;
  return false;
#else
  return gpu_can_read_page(text);
#endif
}

// How many of the first characters could be part of the number.
static inline uint32_t window_measure(const char *text) {
  uint32_t length = parse_is_sign(*text);
  KEEP_LOOP
  while (length < WIDE_BYTES && (character_is_digit(text[length]) || text[length] == '.'))
    length++;
  return length;
}

// A digit becomes its value, and any other character is above 9. The window may pass the end of the
// string. Near the end of a page, only the number's own words are read.
__attribute__((no_sanitize("address", "thread"))) static inline wide window_open(const char *text) {
  uint32_t in_page = gpu_hide_number((uint32_t)(uintptr_t)text % GPU_PAGE_BYTES);
  const wide_word *first = gpu_hide_object((void *)((uintptr_t)text & -WIDE_WORD_BYTES));
  uint32_t words[WINDOW_WORDS] = {0};
  if (in_page < GPU_PAGE_BYTES - WIDE_BYTES) {
    for (uint32_t index = 0; index < WINDOW_WORDS; index++)
      words[index] = first[index];
  } else {
    uint32_t last = (in_page % WIDE_WORD_BYTES + window_measure(text)) / WIDE_WORD_BYTES;
    for (uint32_t index = 0; index < WINDOW_WORDS; index++)
      words[index] = gpu_hide_number(index <= last ? first[index] : 0);
  }
  return wide_shift((wide){words[0], words[1], words[2], words[3]}, words[4], in_page) ^
         '0' * 0x01010101U;
}

// Turns a sign into a leading zero, and returns how many characters that was.
static inline uint32_t window_take_sign(const char *text, wide *window,
                                        struct window_number *number) {
  uint32_t character = gpu_hide_number((unsigned char)*text);
  uint32_t signs = gpu_hide_number(parse_is_sign((int)character));
  number->negative = character == '-';
  (*window)[0] = gpu_hide_number((*window)[0] & (UINT32_MAX - 0xff * signs));
  return signs;
}

// Appends the digits with which two words begin, and returns how many those are.
static inline uint32_t window_append(struct window_number *number, uint32_t low, uint32_t high) {
  uint64_t digits = (uint64_t)high << 32 | low;
  uint32_t count = gpu_hide_number(cursor_count_unmarked(cursor_mark_others(digits)));
  if (count != 0)
    number->digits = number->digits * cursor_scales[count] + cursor_join_digits(digits, count);
  number->length += count;
  return count;
}

// Shows a sanitizer the character that ends a number, which must be valid.
static inline int window_end(const char *text, const struct window_number *number) {
#if __has_feature(address_sanitizer)
  return ((const volatile char *)text)[number->length];
#else
  return text[number->length];
#endif
}

static inline bool window_read_integer(const char *text, struct window_number *number) {
  *number = (struct window_number){0};
  wide digits = window_open(text);
  uint32_t signs = window_take_sign(text, &digits, number);
  if (window_append(number, digits[0], digits[1]) == 8 &&
      window_append(number, digits[2], digits[3]) == 8)
    return false;
  window_end(text, number);
  return number->length > signs;
}

// Row n has its first n bytes set.
static const _Alignas(WIDE_BYTES) uint64_t window_masks[WIDE_BYTES + 1][2] = {
    {0, 0},
    {0xff, 0},
    {0xffff, 0},
    {0xffffff, 0},
    {0xffffffff, 0},
    {0xffffffffff, 0},
    {0xffffffffffff, 0},
    {0xffffffffffffff, 0},
    {UINT64_MAX, 0},
    {UINT64_MAX, 0xff},
    {UINT64_MAX, 0xffff},
    {UINT64_MAX, 0xffffff},
    {UINT64_MAX, 0xffffffff},
    {UINT64_MAX, 0xffffffffff},
    {UINT64_MAX, 0xffffffffffff},
    {UINT64_MAX, 0xffffffffffffff},
    {UINT64_MAX, UINT64_MAX},
};

static inline wide window_mask(uint32_t count) {
  return *(const wide *)window_masks[count];
}

// Digits and at most one point. The digits stay where they are, with zeros after them, and the
// power makes up for that.
static inline bool window_read_real(const char *text, struct window_number *number) {
  wide digits = window_open(text);
  uint32_t signs = window_take_sign(text, &digits, number);
  // As in cursor_mark_others.
  uint32_t others = wide_gather(digits | (digits + (0x80 - 10) * 0x01010101U)) | 3U << WIDE_BYTES;
  uint32_t point = (uint32_t)__builtin_ctz(others);
  bool has_point = text[point] == '.';
  number->length = has_point ? (uint32_t)__builtin_ctz(others & (others - 1)) : point;
  if (number->length >= WIDE_BYTES || number->length == signs + has_point)
    return false;

  // The digits before the point move over it, and leave a leading zero.
  digits &= window_mask(number->length);
  wide earlier = {0, digits[0], digits[1], digits[2]};
  wide through_point = window_mask(point + 1);
  digits = ((digits << 8 | earlier >> 24) & through_point) | (digits & ~through_point);
  number->digits =
      (uint64_t)cursor_join_digits((uint64_t)digits[1] << 32 | digits[0], 8) * 100000000 +
      cursor_join_digits((uint64_t)digits[3] << 32 | digits[2], 8);
  number->power = (int)point + 1 - WIDE_BYTES;
  return true;
}

#endif
