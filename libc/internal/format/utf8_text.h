// The conversions lc and ls, for text that is not all ASCII.
#ifndef CGPU_INTERNAL_FORMAT_UTF8_TEXT_H
#define CGPU_INTERNAL_FORMAT_UTF8_TEXT_H

#include "../utf8.h"
#include "real.h"
#include "text.h"

// Returns the output after the field. If a character is not valid it puts nothing, and sets the
// field's `bits` to 0.
FORMAT_SHARED struct format_output format_with_utf8(struct format_field *field) {
  const uint32_t *text = (const uint32_t *)(uintptr_t)field->bits;
  uint32_t single = (uint32_t)field->bits;
  bool is_string = field->specification.role == FORMAT_STRING;
  uint32_t limit = is_string ? format_smaller(field->specification.precision, FORMAT_TOO_LARGE)
                             : UTF8_MOST_BYTES;
  uint32_t length = 0, count = 0;
  // The precision counts bytes, and no character is cut short.
#pragma nounroll
  for (; is_string ? length < limit && text[count] != 0 : count == 0; count++) {
    uint32_t more = utf8_length(is_string ? text[count] : single);
    if (more == 0) {
      field->bits = 0;
      return field->output;
    }
    if (more > limit - length)
      break;
    length += more;
  }
  struct format_output output = field->output;
  uint32_t width = field->specification.width, spaces = width > length ? width - length : 0;
  bool is_left = field->specification.flags & FORMAT_LEFT;
  format_repeat(&output, ' ', is_left ? 0 : spaces);
#pragma nounroll
  for (uint32_t index = 0; index < count; index++) {
    uint32_t character = is_string ? text[index] : single, bytes = utf8_length(character);
    format_put(&output, utf8_encode(character, bytes), bytes);
  }
  format_repeat(&output, ' ', is_left ? spaces : 0);
  return output;
}

#endif
