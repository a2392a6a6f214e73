// The conversions c and s. Wide text that is not all ASCII is left to utf8_text.h.
#ifndef CGPU_INTERNAL_FORMAT_TEXT_H
#define CGPU_INTERNAL_FORMAT_TEXT_H

#include "../utf8.h"
#include "specification.h"
#include <string.h>

#define FORMAT_UNMEASURED UINT32_MAX

// One character, held in the prefix, or a string.
struct format_text {
  struct format_prefix character;
  const char *start;
  uint32_t stride;
  uint32_t length;
};

FORMAT_INLINE bool format_is_wide(struct format_specification specification) {
  return specification.bits == 64 || format_is_upper_case(specification);
}

// Returns FORMAT_UNMEASURED if a character is not ASCII.
FORMAT_INLINE uint32_t format_measure_wide(const wchar_t *text, uint32_t limit) {
  uint32_t length = 0;
  for (; length < limit && text[length] != 0; length++)
    if ((uint32_t)text[length] > UTF8_LAST_ASCII)
      return FORMAT_UNMEASURED;
  return length;
}

// Describes the argument of c or s, or the null one of p. `length` is the string's if that is known
// already. Returns false if a wide character is not ASCII.
FORMAT_INLINE bool format_find_text(struct format_text *text,
                                    struct format_specification specification, uint64_t argument,
                                    uint32_t length) {
  bool wide = format_is_wide(specification);
  if (specification.role == FORMAT_CHARACTER) {
    text->character = (struct format_prefix){(unsigned char)argument, 1};
    return !wide || argument <= UTF8_LAST_ASCII;
  }
  if (argument == 0) {
    bool pointer = specification.role == FORMAT_POINTER;
    text->start = pointer ? "(nil)" : "(null)";
    text->length = pointer ? 5 : specification.precision >= 6 ? 6 : 0;
    return true;
  }
  text->start = (const char *)argument;
  text->stride = wide ? sizeof(wchar_t) : 1;
  uint32_t limit = format_smaller(specification.precision, FORMAT_TOO_LARGE);
  if (length == FORMAT_UNMEASURED)
    length = wide ? format_measure_wide((const wchar_t *)argument, limit)
                  : (uint32_t)strnlen(text->start, limit);
  text->length = length;
  return length != FORMAT_UNMEASURED;
}

// Returns how many spaces must follow.
FORMAT_INLINE uint32_t format_text_field(struct format_output *output,
                                         struct format_specification specification,
                                         struct format_text text) {
  specification.flags &= ~(uint32_t)FORMAT_ZEROS;
  uint32_t spaces = format_open_field(output, specification, text.character, 0, text.length);
  format_put_text(output, text.start, text.stride, text.length);
  return spaces;
}

#endif
