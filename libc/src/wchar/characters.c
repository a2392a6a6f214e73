// Between one wide character and its bytes.
#include "internal/null_default.h"
#include "multibyte.h"
#include <wchar.h>

wint_t btowc(int byte) {
  return (unsigned)byte <= UTF8_LAST_ASCII ? (wint_t)byte : WEOF;
}

WITH_NULL_DEFAULT size_t mbrlen(const char *restrict text, size_t limit,
                                mbstate_t *restrict state) {
  static mbstate_t own;
  return mbrtowc(NULL, text, limit, state ? state : &own);
}

WITH_NULL_DEFAULT size_t mbrtowc(wchar_t *restrict wide, const char *restrict text, size_t limit,
                                 mbstate_t *restrict state) {
  static mbstate_t own;
  uint32_t character = 0;
  size_t length = multibyte_decode(&character, text, limit, state ? state : &own);
  if (wide && text && length < MULTIBYTE_INCOMPLETE)
    *wide = (wchar_t)character;
  return length;
}

int mbsinit(const mbstate_t *state) {
  return !state || (state->__missing == 0 && state->__waiting == 0);
}

size_t wcrtomb(char *restrict text, wchar_t wide, mbstate_t *restrict state) {
  if (state && (!text || wide == L'\0'))
    *state = (mbstate_t){0};
  return text ? multibyte_encode(text, (uint32_t)wide) : 1;
}
