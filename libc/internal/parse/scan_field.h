// One input item of a scanf conversion: takes its characters, and then stores its value.
#ifndef CGPU_INTERNAL_PARSE_SCAN_FIELD_H
#define CGPU_INTERNAL_PARSE_SCAN_FIELD_H

#include "float_reader.h"
#include "integer_reader.h"
#include "internal/locale_state.h"
#include "internal/utf8.h"
#include "scan_format.h"

// As printf writes it.
#define SCAN_NULL_SPELLING "(nil)"

enum scan_kind {
  SCAN_CHARACTERS,
  SCAN_STRING,
  SCAN_SET,
  SCAN_SIGNED,
  SCAN_UNSIGNED,
  SCAN_POINTER,
  SCAN_NULL_POINTER,
  SCAN_FLOAT,
  SCAN_PERCENT,
};

struct scan_field {
  enum scan_kind kind;
  enum scan_size size;
  size_t length, width;
  // Null when nothing is to be stored.
  void *target;
  union {
    struct {
      const unsigned char *members, *close;
      // Of a wide field, whose characters may take several bytes.
      struct utf8_decoder decoder;
    } text;
    struct integer_reader integer;
    struct float_reader real;
  };
  uint32_t words[EXACT_LONG_DOUBLE_WORDS];
};

static inline void scan_store_integer(void *target, enum scan_size size, uint64_t value) {
  if (!target)
    return;
  // The target may be a long, a long long or a pointer.
  typedef __attribute__((may_alias)) uint64_t any_wide_integer;
  if (size == SCAN_CHAR)
    *(unsigned char *)target = (unsigned char)value;
  else if (size == SCAN_SHORT)
    *(unsigned short *)target = (unsigned short)value;
  else if (size == SCAN_PLAIN)
    *(unsigned *)target = (unsigned)value;
  else
    *(any_wide_integer *)target = value;
}

static inline struct float_format scan_float_format(enum scan_size size) {
  if (size == SCAN_LONGEST)
    return FORMAT_OF_LONG_DOUBLE;
  return size == SCAN_LONG ? FORMAT_OF_DOUBLE : FORMAT_OF_FLOAT;
}

// Moves `format` past a scanset. Returns false if the conversion is not valid.
static inline bool scan_field_begin(struct scan_field *field, struct scan_conversion conversion,
                                    const unsigned char **format) {
  int letter = conversion.letter;
  int base = scan_integer_base(letter);
  field->size = letter == 'p' ? SCAN_LONG : conversion.size;
  field->length = 0;
  field->width = conversion.width;
  if (conversion.width == 0 || letter == '%')
    field->width = letter == 'c' || letter == '%' ? 1 : SIZE_MAX;

  if (base >= 0) {
    bool is_signed = letter == 'd' || letter == 'i';
    field->kind = letter == 'p' ? SCAN_POINTER : is_signed ? SCAN_SIGNED : SCAN_UNSIGNED;
    integer_reader_begin(&field->integer, base);
  } else if (scan_is_float_conversion(letter)) {
    field->kind = SCAN_FLOAT;
    float_reader_begin(&field->real, scan_float_format(conversion.size), field->words);
  } else if (letter == '[') {
    const unsigned char *after = scan_after_set(*format);
    if (!after)
      return false;
    field->kind = SCAN_SET;
    field->text.members = *format;
    field->text.close = after - 1;
    field->text.decoder.missing = 0;
    *format = after;
  } else if (letter == 'c' || letter == 's') {
    field->kind = letter == 'c' ? SCAN_CHARACTERS : SCAN_STRING;
    field->text.decoder.missing = 0;
  } else {
    field->kind = SCAN_PERCENT;
    return letter == '%';
  }
  return true;
}

static inline bool scan_field_is_text(const struct scan_field *field) {
  return field->kind <= SCAN_SET;
}

static inline bool scan_field_is_wide(const struct scan_field *field) {
  return scan_field_is_text(field) && field->size >= SCAN_LONG;
}

static inline void scan_field_store_character(struct scan_field *field, int character) {
  if (!field->target)
    return;
  if (scan_field_is_wide(field))
    ((wchar_t *)field->target)[field->length] = character;
  else
    ((char *)field->target)[field->length] = (char)character;
}

enum scan_answer { SCAN_TAKEN, SCAN_REFUSED, SCAN_BAD_ENCODING };

static inline enum scan_answer scan_field_take_text(struct scan_field *field, int character) {
  if (field->kind == SCAN_STRING && parse_is_space(character))
    return SCAN_REFUSED;
  if (field->kind == SCAN_SET && !scan_set_holds(field->text.members, field->text.close, character))
    return SCAN_REFUSED;
  if (scan_field_is_wide(field)) {
    struct utf8_decoder *decoder = &field->text.decoder;
    bool is_utf8 = locale_may_be_utf8();
    if (is_utf8 ? !utf8_take(decoder, (uint32_t)character) : character > UTF8_LAST_ASCII)
      return SCAN_BAD_ENCODING;
    // Only a character's last byte counts towards the length.
    if (is_utf8 && decoder->missing > 0) {
      field->length--;
      return SCAN_TAKEN;
    }
    character = is_utf8 ? (int)decoder->value : character;
  }
  scan_field_store_character(field, character);
  return SCAN_TAKEN;
}

static inline bool scan_field_take_other(struct scan_field *field, int character) {
  if (field->kind == SCAN_POINTER && field->length == 0 && character == '(') {
    field->kind = SCAN_NULL_POINTER;
    return true;
  }
  if (field->kind == SCAN_NULL_POINTER) {
    int wanted = (unsigned char)SCAN_NULL_SPELLING[field->length];
    return wanted != '\0' && (character == wanted || (character_is_letter(character) &&
                                                      parse_is_letter(character, wanted)));
  }
  if (field->kind == SCAN_FLOAT)
    return float_reader_take(&field->real, character);
  if (field->kind == SCAN_PERCENT)
    return character == '%';
  return integer_reader_take(&field->integer, character);
}

static inline enum scan_answer scan_field_take(struct scan_field *field, int character) {
  enum scan_answer answer;
  if (scan_field_is_text(field))
    answer = scan_field_take_text(field, character);
  else
    answer = scan_field_take_other(field, character) ? SCAN_TAKEN : SCAN_REFUSED;
  field->length += answer == SCAN_TAKEN;
  return answer;
}

static inline void scan_store_float(void *target, enum scan_size size, float_bits bits) {
  if (!target)
    return;
  if (size == SCAN_LONGEST)
    *(widest_float *)target = long_double_from_bits(bits);
  else if (size == SCAN_LONG)
    *(double *)target = double_from_bits(bits);
  else
    *(float *)target = float_from_bits(bits);
}

// Stores the value and returns true, if the characters taken are a whole item.
static inline bool scan_field_finish(struct scan_field *field) {
  enum scan_kind kind = field->kind;
  if (scan_field_is_wide(field) && locale_may_be_utf8() && field->text.decoder.missing > 0) {
    errno = EILSEQ;
    return false;
  }
  if (kind == SCAN_CHARACTERS || kind == SCAN_PERCENT)
    return field->length == field->width;
  if (scan_field_is_text(field)) {
    if (field->length > 0)
      scan_field_store_character(field, '\0');
    return field->length > 0;
  }
  if (kind == SCAN_FLOAT) {
    if (field->real.complete)
      scan_store_float(field->target, field->size, float_reader_finish(&field->real));
    return field->real.complete;
  }
  const struct integer_reader *integer = &field->integer;
  if (kind == SCAN_NULL_POINTER ? SCAN_NULL_SPELLING[field->length] != '\0'
                                : !integer_reader_is_complete(integer))
    return false;
  uint64_t value = magnitude_to_integer(integer->magnitude, integer->negative, kind == SCAN_SIGNED);
  scan_store_integer(field->target, field->size, value);
  return true;
}

#endif
