// Writes text itself, and has snprintf write each number into the room that is left.
#include "internal/format.h"
#include "multibyte.h"
#include "narrow.h"
#include <stdio.h>
#include <wchar.h>

struct wide_printer {
  wchar_t *to;
  // `room` leaves a place for the terminator.
  size_t length, room;
  const wchar_t *format;
  // At the first argument, and at the next.
  struct variadic first, rest;
};

struct wide_directive {
  struct format_specification specification;
  struct format_sources sources;
};

// `format` is at a percent sign. Returns the place of the conversion.
__attribute__((noinline)) static const wchar_t *
wide_read_directive(const wchar_t *format, struct wide_directive *directive) {
  char narrow[NARROW_DIRECTIVE_SIZE];
  narrow_directive(narrow, format + 1);
  const char *cursor = narrow;
  directive->specification = (struct format_specification){.precision = FORMAT_NO_PRECISION};
  format_parse_options(&cursor, &directive->specification, &directive->sources);
  format_parse_conversion(&cursor, &directive->specification);
  return format + 1 + (cursor - narrow);
}

// An argument that no conversion names is an int.
static enum format_type wide_type_of_numbered(const wchar_t *format, int source) {
  while ((format = wcschr(format, L'%'))) {
    struct wide_directive directive;
    format = wide_read_directive(format, &directive);
    enum format_type type = format_type_of(directive.specification);
    if (directive.sources.value == source && type != FORMAT_NOTHING)
      return type;
    format += *format != L'\0';
  }
  return FORMAT_INT;
}

__attribute__((noinline)) static format_argument wide_fetch(struct wide_printer *printer,
                                                            int source, enum format_type type) {
  if (source == FORMAT_NEXT_ARGUMENT)
    return format_next_argument(&printer->rest, type);
  struct variadic arguments;
  va_copy(arguments.list, printer->first.list);
  for (int earlier = 1; earlier < source; earlier++)
    format_next_argument(&arguments, wide_type_of_numbered(printer->format, earlier));
  format_argument argument = format_next_argument(&arguments, type);
  va_end(arguments.list);
  return argument;
}

// From here on, each function returns an error, or zero.
static int wide_repeat(struct wide_printer *printer, wchar_t character, size_t count) {
  size_t left = printer->room - printer->length, stored = count < left ? count : left;
  wmemset(printer->to + printer->length, character, stored);
  printer->length += stored;
  return stored < count ? EOVERFLOW : 0;
}

// Takes a character from a wide or a multibyte string.
static int wide_take(const char **text, bool is_wide, wchar_t *character) {
  if (is_wide)
    *character = *(const wchar_t *)*text;
  size_t length =
      is_wide ? sizeof *character : mbrtowc(character, *text, UTF8_MOST_BYTES, &(mbstate_t){0});
  if (length >= MULTIBYTE_INCOMPLETE)
    return EILSEQ;
  *text += length;
  return 0;
}

// The conversions c and s. The padding is put after the text, and moved if it belongs before.
static int wide_put_text(struct wide_printer *printer, struct format_specification specification,
                         uint64_t argument) {
  size_t start = printer->length;
  bool is_wide = format_is_wide(specification);
  int error = 0;
  if (specification.role == FORMAT_CHARACTER) {
    wint_t character = is_wide ? (wint_t)argument : btowc((unsigned char)argument);
    error = character == WEOF && !is_wide ? EILSEQ : wide_repeat(printer, (wchar_t)character, 1);
  } else {
    const char *text = argument                       ? (const char *)argument
                       : specification.precision >= 6 ? "(null)"
                                                      : "";
    for (uint32_t left = specification.precision; left > 0 && !error; left--) {
      wchar_t character = L'\0';
      error = wide_take(&text, is_wide && argument, &character);
      if (character == L'\0')
        break;
      error = wide_repeat(printer, character, 1);
    }
  }
  size_t length = printer->length - start;
  if (error || specification.width <= length)
    return error;
  size_t padding = specification.width - length;
  error = wide_repeat(printer, L' ', padding);
  if (!error && !(specification.flags & FORMAT_LEFT)) {
    wmemmove(printer->to + start + padding, printer->to + start, length);
    wmemset(printer->to + start, L' ', padding);
  }
  return error;
}

static int wide_put_number(struct wide_printer *printer, struct format_specification specification,
                           format_argument argument) {
  char format[sizeof "% #'+-0*.*hhd"], *end = format;
  *end++ = '%';
  for (uint32_t flags = specification.flags; flags != 0; flags &= flags - 1)
    *end++ = (char)(' ' + __builtin_ctz(flags));
  *end++ = '*';
  *end++ = '.';
  *end++ = '*';
  enum format_type type = format_type_of(specification);
  if (type == FORMAT_LONG || type == FORMAT_LONG_DOUBLE)
    *end++ = 'L';
  for (uint32_t bits = specification.bits; type == FORMAT_INT && bits < 32; bits *= 2)
    *end++ = 'h';
  *end++ = specification.conversion;
  *end = '\0';

  char *bytes = (char *)(printer->to + printer->length);
  size_t left = printer->room - printer->length;
  int width = (int)specification.width, precision = (int)specification.precision, count;
  if (type == FORMAT_INT)
    count = snprintf(bytes, left + 1, format, width, precision, (int)argument);
  else if (type == FORMAT_DOUBLE)
    count = snprintf(bytes, left + 1, format, width, precision,
                     __builtin_bit_cast(double, (uint64_t)argument));
#if FORMAT_HAS_LONG_DOUBLE
  else if (type == FORMAT_LONG_DOUBLE)
    count = snprintf(bytes, left + 1, format, width, precision,
                     __builtin_bit_cast(long double, argument));
#endif
  else
    count = snprintf(bytes, left + 1, format, width, precision, (uint64_t)argument);
  if (count < 0)
    return EOVERFLOW;
  size_t stored = (size_t)count < left ? (size_t)count : left;
  narrow_widen_in_place(printer->to + printer->length, 0, stored);
  printer->length += stored;
  return stored < (size_t)count ? EOVERFLOW : 0;
}

// Fetches the width and precision that are arguments.
static int wide_fetch_options(struct wide_printer *printer,
                              struct format_specification *specification,
                              struct format_sources sources) {
  if (specification->conversion == '\0' || specification->bits == 0 ||
      sources.width > FORMAT_MAX_SOURCE || sources.precision > FORMAT_MAX_SOURCE ||
      sources.value > FORMAT_MAX_SOURCE)
    return EINVAL;
  if (sources.width != FORMAT_NO_ARGUMENT)
    format_set_width(specification, (int)wide_fetch(printer, sources.width, FORMAT_INT));
  if (sources.precision != FORMAT_NO_ARGUMENT)
    format_set_precision(specification, (int)wide_fetch(printer, sources.precision, FORMAT_INT));
  return specification->width == FORMAT_TOO_LARGE || specification->precision == FORMAT_TOO_LARGE
             ? EOVERFLOW
             : 0;
}

// `cursor` is at a percent sign, and moves past what is written.
static int wide_convert(struct wide_printer *printer, const wchar_t **cursor) {
  struct wide_directive directive;
  const wchar_t *last = wide_read_directive(*cursor, &directive);
  struct format_specification specification = directive.specification;
  int error = wide_fetch_options(printer, &specification, directive.sources);
  if (error)
    return error;
  enum format_type type = format_type_of(specification);
  // An unknown conversion stands for itself.
  *cursor = type == FORMAT_NOTHING && *last != L'%' ? *cursor + 1 : last + 1;
  if (type == FORMAT_NOTHING)
    return wide_repeat(printer, L'%', 1);
  format_argument argument = wide_fetch(printer, directive.sources.value, type);
  if (specification.role == FORMAT_CHARACTER || specification.role == FORMAT_STRING)
    return wide_put_text(printer, specification, (uint64_t)argument);
  if (specification.role != FORMAT_COUNT)
    return wide_put_number(printer, specification, argument);
  if (argument)
    format_store_count((void *)(uintptr_t)argument, specification.bits, (uint32_t)printer->length);
  return argument ? 0 : EINVAL;
}

__attribute__((noinline)) int vswprintf(wchar_t *restrict to, size_t size,
                                        const wchar_t *restrict format, va_list arguments) {
  if (size == 0) {
    errno = EOVERFLOW;
    return -1;
  }
  struct wide_printer printer = {
      .to = to, .room = size <= INT_MAX ? size - 1 : INT_MAX, .format = format};
  va_copy(printer.first.list, arguments);
  va_copy(printer.rest.list, arguments);
  int error = 0;
  for (const wchar_t *cursor = format; !error && *cursor != L'\0';)
    error = *cursor == L'%' ? wide_convert(&printer, &cursor) : wide_repeat(&printer, *cursor++, 1);
  va_end(printer.first.list);
  va_end(printer.rest.list);
  to[printer.length] = L'\0';
  if (error)
    errno = error;
  return error ? -1 : (int)printer.length;
}
