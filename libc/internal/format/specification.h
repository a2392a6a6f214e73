// Parses one conversion specification, and lays out the field that it asks for.
#ifndef CGPU_INTERNAL_FORMAT_SPECIFICATION_H
#define CGPU_INTERNAL_FORMAT_SPECIFICATION_H

#include "digits.h"
#include "output.h"
#include <limits.h>
#include <stdbool.h>

// The bit of a flag is its character's distance from the space.
enum {
  FORMAT_SPACE = 1,
  FORMAT_ALTERNATE = 1 << ('#' - ' '),
  FORMAT_GROUPED = 1 << ('\'' - ' '),
  FORMAT_PLUS = 1 << ('+' - ' '),
  FORMAT_LEFT = 1 << ('-' - ' '),
  FORMAT_ZEROS = 1 << ('0' - ' '),
  FORMAT_ANY_FLAG =
      FORMAT_SPACE | FORMAT_ALTERNATE | FORMAT_GROUPED | FORMAT_PLUS | FORMAT_LEFT | FORMAT_ZEROS,
};

// What a character does in a specification. An unsigned conversion is its base plus
// FORMAT_UNSIGNED.
enum format_role {
  FORMAT_UNKNOWN,
  FORMAT_OPTION,
  FORMAT_LENGTH,
  FORMAT_REAL,
  FORMAT_CHARACTER,
  FORMAT_STRING,
  FORMAT_COUNT,
  FORMAT_POINTER,
  FORMAT_SIGNED,
  FORMAT_UNSIGNED,
};

static const unsigned char format_roles[UCHAR_MAX + 1] = {
    [' '] = FORMAT_OPTION,
    ['#'] = FORMAT_OPTION,
    ['$'] = FORMAT_OPTION,
    ['\''] = FORMAT_OPTION,
    ['*'] = FORMAT_OPTION,
    ['+'] = FORMAT_OPTION,
    ['-'] = FORMAT_OPTION,
    ['.'] = FORMAT_OPTION,
    ['I'] = FORMAT_OPTION,
    ['h'] = FORMAT_LENGTH,
    ['j'] = FORMAT_LENGTH,
    ['l'] = FORMAT_LENGTH,
    ['L'] = FORMAT_LENGTH,
    ['q'] = FORMAT_LENGTH,
    ['t'] = FORMAT_LENGTH,
    ['w'] = FORMAT_LENGTH,
    ['z'] = FORMAT_LENGTH,
    ['Z'] = FORMAT_LENGTH,
    ['a'] = FORMAT_REAL,
    ['A'] = FORMAT_REAL,
    ['e'] = FORMAT_REAL,
    ['E'] = FORMAT_REAL,
    ['f'] = FORMAT_REAL,
    ['F'] = FORMAT_REAL,
    ['g'] = FORMAT_REAL,
    ['G'] = FORMAT_REAL,
    ['c'] = FORMAT_CHARACTER,
    ['C'] = FORMAT_CHARACTER,
    ['s'] = FORMAT_STRING,
    ['S'] = FORMAT_STRING,
    ['n'] = FORMAT_COUNT,
    ['p'] = FORMAT_POINTER,
    ['d'] = FORMAT_SIGNED,
    ['i'] = FORMAT_SIGNED,
    ['u'] = FORMAT_UNSIGNED + FORMAT_DECIMAL,
    ['b'] = FORMAT_UNSIGNED + FORMAT_BINARY,
    ['B'] = FORMAT_UNSIGNED + FORMAT_BINARY,
    ['o'] = FORMAT_UNSIGNED + FORMAT_OCTAL,
    ['x'] = FORMAT_UNSIGNED + FORMAT_HEXADECIMAL,
    ['X'] = FORMAT_UNSIGNED + FORMAT_HEXADECIMAL,
    ['0' ... '9'] = FORMAT_OPTION,
};

FORMAT_INLINE uint32_t format_role_of(char character) {
  return format_roles[(unsigned char)character];
}

// Where a value comes from. A positive source is the number of an argument.
enum { FORMAT_NO_ARGUMENT = -1, FORMAT_NEXT_ARGUMENT = 0 };

// Stands for any number above INT_MAX.
#define FORMAT_TOO_LARGE 0x80000000U
#define FORMAT_NO_PRECISION UINT32_MAX

struct format_specification {
  uint32_t flags;
  uint32_t width;
  uint32_t precision;
  // Of an integer argument; zero after a `w` with a size that does not exist.
  uint32_t bits;
  bool long_double;
  char conversion;
  uint32_t role;
};

struct format_sources {
  int width, precision, value;
};

FORMAT_INLINE uint32_t format_parse_number(const char **cursor) {
  uint32_t number = 0;
  for (; **cursor >= '0' && **cursor <= '9'; ++*cursor)
    number = number > INT_MAX / 10
                 ? FORMAT_TOO_LARGE
                 : format_smaller(number * 10 + (uint32_t)(**cursor - '0'), FORMAT_TOO_LARGE);
  return number;
}

// Reads the "2$" of "%2$d" or "*2$", if it is there.
FORMAT_INLINE int format_parse_source(const char **cursor) {
  const char *end = *cursor;
  uint32_t number = format_parse_number(&end);
  if (number == 0 || *end != '$')
    return FORMAT_NEXT_ARGUMENT;
  *cursor = end + 1;
  return (int)format_smaller(number, INT_MAX);
}

FORMAT_INLINE bool format_accept(const char **cursor, char wanted) {
  if (**cursor != wanted)
    return false;
  ++*cursor;
  return true;
}

FORMAT_INLINE uint32_t format_parse_flags(const char **cursor) {
  for (uint32_t flags = 0;; ++*cursor) {
    uint32_t distance = (uint32_t)(**cursor - ' ');
    if (distance < 32 && (FORMAT_ANY_FLAG >> distance & 1))
      flags |= 1U << distance;
    else if (**cursor != 'I') // glibc's flag for the locale's own digits.
      return flags;
  }
}

// The fast types have glibc's sizes.
FORMAT_INLINE uint32_t format_parse_bit_count(const char **cursor) {
  bool fast = format_accept(cursor, 'f');
  uint32_t bits = **cursor == '0' ? 0 : format_parse_number(cursor);
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64)
    return 0;
  return fast && bits > 8 ? 64 : bits;
}

// As in glibc, ll, L and q mean the same, and so do z and Z.
FORMAT_INLINE void format_parse_length(const char **cursor,
                                       struct format_specification *specification) {
  specification->bits = 64;
  char length = *(*cursor)++;
  if (length == 'l')
    specification->long_double = format_accept(cursor, 'l');
  else if (length == 'h')
    specification->bits = format_accept(cursor, 'h') ? 8 : 16;
  else if (length == 'w')
    specification->bits = format_parse_bit_count(cursor);
  else
    specification->long_double = length == 'L' || length == 'q';
}

// Reads the length, if there is one, and stops at the conversion, which may be the terminator.
FORMAT_INLINE void format_parse_conversion(const char **cursor,
                                           struct format_specification *specification) {
  specification->bits = 32;
  if (format_role_of(**cursor) == FORMAT_LENGTH)
    format_parse_length(cursor, specification);
  specification->conversion = **cursor;
  specification->role = format_role_of(**cursor);
}

// Reads what lies between the percent sign and the length.
FORMAT_INLINE void format_parse_options(const char **cursor,
                                        struct format_specification *specification,
                                        struct format_sources *sources) {
  sources->width = sources->precision = FORMAT_NO_ARGUMENT;
  sources->value = format_parse_source(cursor);
  specification->flags = format_parse_flags(cursor);
  if (format_accept(cursor, '*'))
    sources->width = format_parse_source(cursor);
  else
    specification->width = format_parse_number(cursor);
  if (format_accept(cursor, '.')) {
    if (format_accept(cursor, '*'))
      sources->precision = format_parse_source(cursor);
    else
      specification->precision = format_parse_number(cursor);
  }
}

// These two take the value of an argument.
FORMAT_INLINE void format_set_width(struct format_specification *specification, int width) {
  specification->flags |= width < 0 ? FORMAT_LEFT : 0;
  specification->width = width < 0 ? -(uint32_t)width : (uint32_t)width;
}

FORMAT_INLINE void format_set_precision(struct format_specification *specification, int precision) {
  specification->precision = precision < 0 ? FORMAT_NO_PRECISION : (uint32_t)precision;
}

FORMAT_INLINE bool format_is_upper_case(struct format_specification specification) {
  return specification.conversion < 'a';
}

// What stands before a field's leading zeros: a sign, "0x", or both.
struct format_prefix {
  uint32_t chunk;
  uint32_t length;
};

FORMAT_INLINE struct format_prefix format_sign(uint32_t flags, bool negative) {
  uint32_t sign = negative ? '-' : flags & FORMAT_PLUS ? '+' : flags & FORMAT_SPACE ? ' ' : 0;
  return (struct format_prefix){sign, sign != 0};
}

FORMAT_INLINE void format_add_base(struct format_prefix *prefix, char letter) {
  prefix->chunk |= ('0' | (uint32_t)letter << 8) << 8 * prefix->length;
  prefix->length += 2;
}

// Puts all that comes before a body of `length` bytes, with at least `zeros` leading zeros. Returns
// how many spaces must follow the body.
FORMAT_INLINE uint32_t format_open_field(struct format_output *output,
                                         struct format_specification specification,
                                         struct format_prefix prefix, uint32_t zeros,
                                         uint32_t length) {
  uint32_t spaces_after = 0;
  uint32_t used = prefix.length + zeros + length;
  if (specification.width > used) {
    uint32_t padding = specification.width - used;
    if (specification.flags & FORMAT_LEFT)
      spaces_after = padding;
    else if (specification.flags & FORMAT_ZEROS)
      zeros += padding;
    else
      format_repeat(output, ' ', padding);
  }
  if (prefix.length > 0)
    format_put(output, prefix.chunk, prefix.length);
  format_repeat(output, '0', zeros);
  return spaces_after;
}

#endif
