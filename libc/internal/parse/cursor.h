// Walks through a string an aligned word at a time. When each lane of a warp has its own string, a
// load costs as much as dozens of arithmetic instructions, however few bytes it fetches.
#ifndef CGPU_INTERNAL_PARSE_CURSOR_H
#define CGPU_INTERNAL_PARSE_CURSOR_H

#include <stddef.h>

#include "digits.h"
#include "internal/gpu.h"

#ifdef CGPU_NO_READ_AHEAD
typedef unsigned char cursor_word;
#else
typedef __attribute__((may_alias)) uint64_t cursor_word;
#endif

struct cursor {
  const char *place;
  // The characters from `place` to the end of its word, lowest first, and then zeros.
  uint64_t ahead;
};

// The word holds a byte of the string, and so lies in a mapped page.
__attribute__((no_sanitize("address"))) static inline uint64_t cursor_load(const char *word) {
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it supposes that place + 1 can be null.
  return *(const cursor_word *)word;
}

static inline uint32_t cursor_offset(const struct cursor *cursor) {
  return (uint32_t)(uintptr_t)cursor->place % sizeof(cursor_word);
}

static inline struct cursor cursor_at(const char *text) {
  struct cursor cursor = {.place = gpu_hide_object(text)};
  uint32_t offset = cursor_offset(&cursor);
  cursor.ahead = cursor_load(cursor.place - offset) >> 8 * offset;
  return cursor;
}

static inline int cursor_peek(const struct cursor *cursor) {
  return (unsigned char)cursor->ahead;
}

// Passes one or more characters of the current word. None may be the terminator.
static inline void cursor_advance(struct cursor *cursor, uint32_t count) {
  cursor->place += count;
#if __has_feature(address_sanitizer)
  (void)*(const volatile char *)cursor->place;
#endif
  if (cursor_offset(cursor) == 0)
    cursor->ahead = cursor_load(cursor->place);
  else
    cursor->ahead >>= 8 * count;
}

// Passes a sign if there is one, and returns whether it was a minus.
static inline bool cursor_read_sign(struct cursor *cursor) {
  int character = cursor_peek(cursor);
  if (parse_is_sign(character))
    cursor_advance(cursor, 1);
  return character == '-';
}

static inline void cursor_skip_space(struct cursor *cursor) {
  while (parse_is_space(cursor_peek(cursor)))
    cursor_advance(cursor, 1);
}

// Each byte is a digit's value, and the lowest is the most significant. One multiplication joins
// neighbours into pairs, and another joins the pairs.
static inline uint32_t cursor_join_four_digits(uint32_t digits) {
  uint32_t pairs = (digits * (10 << 8 | 1)) >> 8 & 0x00ff00ff;
  return (pairs * (100 << 16 | 1)) >> 16;
}

// The value of the first `count` bytes, from 1 to 8.
static inline uint32_t cursor_join_digits(uint64_t digits, uint32_t count) {
  digits <<= 64 - 8 * count;
  return gpu_hide_number(cursor_join_four_digits((uint32_t)digits) * 10000 +
                         cursor_join_four_digits((uint32_t)(digits >> 32)));
}

// A byte above 9 gets its top bit set. Only one above 0x89 carries, and spoils those after it.
static inline uint64_t cursor_mark_others(uint64_t digits) {
  const uint64_t each_byte = 0x0101010101010101;
  return (digits | (digits + (0x80 - 10) * each_byte)) & 0x80 * each_byte;
}

// How many bytes come before the first whose top bit is set. No other bit may be.
static inline uint32_t cursor_count_unmarked(uint64_t marks) {
  return (uint32_t)__builtin_popcountll((marks - 1) & ~marks & 0x8080808080808080);
}

static const uint32_t cursor_scales[] = {1,      10,      100,      1000,     10000,
                                         100000, 1000000, 10000000, 100000000};

// Appends a run of decimal digits, which may be empty, up to eight at a time. If `allows_point`,
// the run may hold one point. Returns the place after that point, or null.
static inline const char *cursor_read_decimal(struct cursor *cursor, struct magnitude *magnitude,
                                              bool allows_point) {
  const char *fraction = NULL;
  do {
    uint64_t digits = cursor->ahead ^ '0' * (uint64_t)0x0101010101010101;
    uint64_t others = cursor_mark_others(digits);
    uint32_t count = cursor_count_unmarked(others);
    uint32_t digit_count = count;
    if (allows_point && (unsigned char)(cursor->ahead >> 8 * count % 64) == '.') {
      allows_point = false;
      fraction = cursor->place + count + 1;
      // The digits before the point move over it, and leave a leading zero.
      uint64_t through_point = others ^ (others - 1);
      digits = (digits << 8 & through_point) | (digits & ~through_point);
      count = cursor_count_unmarked(others & ~through_point);
      digit_count = count - 1;
    }
    if (count == 0)
      break;
    magnitude_append(magnitude, cursor_scales[digit_count], cursor_join_digits(digits, count));
    cursor_advance(cursor, count);
  } while (cursor_offset(cursor) == 0);
  return fraction;
}

#endif
