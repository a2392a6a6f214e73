// Between the locale's bytes and the units of UTF-8, UTF-16 and UTF-32. A state's `__waiting`
// counts the units in its `__value`, which are yet to be given or to be completed.
#include "internal/null_default.h"
#include "src/wchar/multibyte.h"
#include <uchar.h>

enum { UNITS_HIGH = 0xd800, UNITS_LOW = 0xdc00, UNITS_BITS = 10, UNITS_FIRST_PAIR = 0x10000 };

// Gives the next unit of `bits` bits.
static size_t units_decode(uint32_t *unit, uint32_t bits, const char *text, size_t limit,
                           mbstate_t *state) {
  size_t length = MULTIBYTE_FROM_STATE;
  uint32_t units = state->__value, count = state->__waiting;
  if (count == 0) {
    length = multibyte_decode(&units, text, limit, state);
    if (length >= MULTIBYTE_INCOMPLETE)
      return length;
    count = bits == 8 ? utf8_length(units) : 1 + (units >= UNITS_FIRST_PAIR);
    if (bits == 8)
      units = utf8_encode(units, count);
    else if (count > 1)
      units = (UNITS_HIGH + ((units - UNITS_FIRST_PAIR) >> UNITS_BITS)) |
              (UNITS_LOW + units % (1 << UNITS_BITS)) << 16;
  }
  if (count > 1 || state->__waiting > 0)
    *state = (mbstate_t){.__value = units >> bits, .__waiting = (unsigned char)(count - 1)};
  *unit = units;
  return length;
}

WITH_NULL_DEFAULT size_t mbrtoc8(char8_t *restrict unit, const char *restrict text, size_t limit,
                                 mbstate_t *restrict state) {
  static mbstate_t own;
  uint32_t found = 0;
  size_t length = units_decode(&found, 8, text, limit, state ? state : &own);
  if (unit && text && length < MULTIBYTE_INCOMPLETE)
    *unit = (char8_t)found;
  return length;
}

WITH_NULL_DEFAULT size_t mbrtoc16(char16_t *restrict unit, const char *restrict text, size_t limit,
                                  mbstate_t *restrict state) {
  static mbstate_t own;
  uint32_t found = 0;
  size_t length = units_decode(&found, 16, text, limit, state ? state : &own);
  if (unit && text && length < MULTIBYTE_INCOMPLETE)
    *unit = (char16_t)found;
  return length;
}

WITH_NULL_DEFAULT size_t mbrtoc32(char32_t *restrict unit, const char *restrict text, size_t limit,
                                  mbstate_t *restrict state) {
  static mbstate_t own;
  return mbrtowc((wchar_t *)unit, text, limit, state ? state : &own);
}

WITH_NULL_DEFAULT size_t c8rtomb(char *restrict text, char8_t unit, mbstate_t *restrict state) {
  static mbstate_t own;
  state = state ? state : &own;
  if (!text)
    return wcrtomb(NULL, L'\0', state);
  struct utf8_decoder decoder = {state->__value, state->__missing, state->__length};
  bool is_valid = utf8_take(&decoder, unit);
  multibyte_save(state, is_valid ? decoder : (struct utf8_decoder){0});
  if (!is_valid)
    return multibyte_refuse();
  return decoder.missing > 0 ? 0 : multibyte_encode(text, decoder.value);
}

WITH_NULL_DEFAULT size_t c16rtomb(char *restrict text, char16_t unit, mbstate_t *restrict state) {
  static mbstate_t own;
  state = state ? state : &own;
  if (!text)
    return wcrtomb(NULL, L'\0', state);
  if (state->__waiting > 0) {
    uint32_t high = state->__value - UNITS_HIGH, low = (uint32_t)unit - UNITS_LOW;
    *state = (mbstate_t){0};
    if (low >> UNITS_BITS != 0)
      return multibyte_refuse();
    return multibyte_encode(text, UNITS_FIRST_PAIR + (high << UNITS_BITS | low));
  }
  if (unit >> UNITS_BITS != UNITS_HIGH >> UNITS_BITS)
    return multibyte_encode(text, unit);
  *state = (mbstate_t){.__value = unit, .__waiting = 1};
  return 0;
}

size_t c32rtomb(char *restrict text, char32_t unit, mbstate_t *restrict state) {
  return wcrtomb(text, (wchar_t)unit, state);
}
