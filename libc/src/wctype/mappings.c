// The other case of a wide character.
#include "unicode.h"
#include <ctype.h>
#include <wctype.h>

// In the order of wctrans's names.
enum { MAPPINGS_TO_LOWER = 1, MAPPINGS_TO_UPPER };

__attribute__((noinline)) static wint_t mappings_apply(wint_t character, bool to_upper,
                                                       bool is_utf8) {
  uint32_t code = (uint32_t)character;
  if (code <= UTF8_LAST_ASCII)
    return (wint_t)(to_upper ? toupper((int)code) : tolower((int)code));
  if (!is_utf8)
    return character;
  const struct unicode_mapping *run =
      to_upper ? UNICODE_FIND(unicode_to_upper, code) : UNICODE_FIND(unicode_to_lower, code);
  uint32_t offset = code - (run->start >> UNICODE_PROPERTY_BITS);
  uint32_t count = run->start % (1 << UNICODE_PROPERTY_BITS);
  bool is_inside = offset < count * run->stride && (offset & (run->stride - 1)) == 0;
  return is_inside ? (wint_t)(code + (uint32_t)run->change) : character;
}

wint_t towctrans(wint_t character, wctrans_t mapping) {
  return mapping == MAPPINGS_TO_LOWER   ? towlower(character)
         : mapping == MAPPINGS_TO_UPPER ? towupper(character)
                                        : character;
}

wint_t towlower(wint_t character) {
  return mappings_apply(character, false, locale_is_utf8());
}

wint_t towlower_l(wint_t character, locale_t locale) {
  return mappings_apply(character, false, locale_object_is_utf8(locale));
}

wint_t towupper(wint_t character) {
  return mappings_apply(character, true, locale_is_utf8());
}

wint_t towupper_l(wint_t character, locale_t locale) {
  return mappings_apply(character, true, locale_object_is_utf8(locale));
}

wctrans_t wctrans(const char *name) {
  return unicode_number_of(name, "tolower toupper ");
}
