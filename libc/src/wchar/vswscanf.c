// Reads text itself, and gives each number to the fields of the narrow scanf.
#include "internal/parse/scan_field.h"
#include "internal/variadic.h"
#include "multibyte.h"
#include "narrow.h"
#include <stdio.h>
#include <wchar.h>

enum wide_outcome { WIDE_MATCHED, WIDE_MISMATCHED, WIDE_INPUT_FAILED };

struct wide_scanner {
  const wchar_t *start, *next, *format;
  struct variadic arguments;
  int assigned;
  bool converted;
};

// `set` follows a [, and `close` is its ]. A dash between two rising characters makes a range.
static bool wide_set_holds(const wchar_t *set, const wchar_t *close, wchar_t wanted) {
  const wchar_t *first = set + (*set == L'^');
  bool holds = false;
  for (const wchar_t *member = first; member < close; member++)
    if (*member == L'-' && member > first && member + 1 < close && member[-1] <= member[1])
      holds |= wanted >= member[-1] && wanted <= member[1];
    else
      holds |= wanted == *member;
  return holds == (first == set);
}

// Stores a character, or its bytes, and moves `target` on.
static bool wide_store(char **target, bool is_wide, wchar_t character) {
  if (!*target)
    return true;
  if (is_wide)
    *(wchar_t *)*target = character;
  size_t length = is_wide ? sizeof character : wcrtomb(*target, character, NULL);
  *target += length != MULTIBYTE_INVALID ? length : 0;
  return length != MULTIBYTE_INVALID;
}

// The conversions c, s and [.
static enum wide_outcome wide_scan_text(struct wide_scanner *scanner,
                                        struct scan_conversion conversion, char *target) {
  const wchar_t *set = scanner->format, *close = NULL;
  if (conversion.letter == '[') {
    const wchar_t *first = set + (*set == L'^');
    close = wcschr(first + (*first == L']'), L']');
    if (!close)
      return WIDE_MISMATCHED;
    scanner->format = close + 1;
  }
  bool is_string = conversion.letter != 'c', is_wide = conversion.size >= SCAN_LONG;
  size_t width = conversion.width > 0 ? conversion.width : is_string ? SIZE_MAX : 1, length = 0;
  for (; length < width && *scanner->next != L'\0'; length++, scanner->next++) {
    wchar_t character = *scanner->next;
    if (close ? !wide_set_holds(set, close, character) : is_string && iswspace((wint_t)character))
      break;
    if (!wide_store(&target, is_wide, character))
      return WIDE_INPUT_FAILED;
  }
  if (is_string && length > 0)
    wide_store(&target, is_wide, L'\0');
  return (is_string ? length > 0 : length == width) ? WIDE_MATCHED : WIDE_MISMATCHED;
}

// Every other conversion that reads input.
static enum wide_outcome wide_scan_field(struct wide_scanner *scanner,
                                         struct scan_conversion conversion, void *target) {
  struct scan_field field;
  const unsigned char *no_set = (const unsigned char *)"";
  if (!scan_field_begin(&field, conversion, &no_set) || scan_field_is_text(&field))
    return WIDE_MISMATCHED;
  field.target = target;
  for (; field.length < field.width &&
         scan_field_take_other(&field, narrow_character(*scanner->next));
       field.length++)
    scanner->next++;
  return scan_field_finish(&field) ? WIDE_MATCHED : WIDE_MISMATCHED;
}

// The format is past a percent sign.
static enum wide_outcome wide_scan_conversion(struct wide_scanner *scanner) {
  char narrow[NARROW_DIRECTIVE_SIZE];
  narrow_directive(narrow, scanner->format);
  const unsigned char *end = (const unsigned char *)narrow;
  struct scan_conversion conversion = scan_read_conversion(&end);
  int letter = conversion.letter;
  if (letter == '\0')
    return WIDE_MISMATCHED;
  scanner->format += end - (const unsigned char *)narrow;
  void *target =
      conversion.suppressed || letter == '%' ? NULL : variadic_pointer(&scanner->arguments);
  if (letter == 'n') {
    scan_store_integer(target, conversion.size, (uint64_t)(scanner->next - scanner->start));
    return WIDE_MATCHED;
  }
  if (letter != 'c' && letter != '[')
    scanner->next = narrow_after_space(scanner->next);
  if (*scanner->next == L'\0')
    return WIDE_INPUT_FAILED;
  bool is_text = letter == 'c' || letter == 's' || letter == '[';
  enum wide_outcome outcome = is_text ? wide_scan_text(scanner, conversion, target)
                                      : wide_scan_field(scanner, conversion, target);
  scanner->assigned += outcome == WIDE_MATCHED && target;
  scanner->converted |= outcome == WIDE_MATCHED && letter != '%';
  return outcome;
}

__attribute__((noinline)) int vswscanf(const wchar_t *restrict text, const wchar_t *restrict format,
                                       va_list arguments) {
  struct wide_scanner scanner = {.start = text, .next = text, .format = format};
  va_copy(scanner.arguments.list, arguments);
  enum wide_outcome outcome = WIDE_MATCHED;
  while (outcome == WIDE_MATCHED && *scanner.format != L'\0') {
    wchar_t wanted = *scanner.format++;
    if (wanted == L'%')
      outcome = wide_scan_conversion(&scanner);
    else if (iswspace((wint_t)wanted))
      scanner.next = narrow_after_space(scanner.next);
    else if (*scanner.next == wanted)
      scanner.next++;
    else
      outcome = *scanner.next == L'\0' ? WIDE_INPUT_FAILED : WIDE_MISMATCHED;
  }
  va_end(scanner.arguments.list);
  return outcome == WIDE_INPUT_FAILED && !scanner.converted ? EOF : scanner.assigned;
}
