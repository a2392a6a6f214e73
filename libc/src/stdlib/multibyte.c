// The conversions with no state, which neither locale's encoding needs between characters.
#include "src/wchar/multibyte.h"
#include <stdlib.h>

size_t __cgpu_longest_character(void) {
  return locale_is_utf8() ? UTF8_MOST_BYTES : 1;
}

int mblen(const char *text, size_t limit) {
  return mbtowc(NULL, text, limit);
}

size_t mbstowcs(wchar_t *restrict to, const char *restrict from, size_t room) {
  const char *next = from;
  return mbsrtowcs(to, &next, room, NULL);
}

int mbtowc(wchar_t *restrict wide, const char *restrict text, size_t limit) {
  size_t length = mbrtowc(wide, text, limit, &(mbstate_t){0});
  return (int)(length == MULTIBYTE_INCOMPLETE ? multibyte_refuse() : length);
}

size_t wcstombs(char *restrict to, const wchar_t *restrict from, size_t room) {
  const wchar_t *next = from;
  return wcsrtombs(to, &next, room, NULL);
}

int wctomb(char *text, wchar_t wide) {
  return text ? (int)multibyte_encode(text, (uint32_t)wide) : 0;
}
