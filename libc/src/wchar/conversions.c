// Between a wide string and its bytes.
#include "internal/null_default.h"
#include "multibyte.h"
#include <wchar.h>

static size_t conversions_widen(wchar_t *to, const char **from, size_t limit, size_t room,
                                mbstate_t *state) {
  // A call that only counts changes neither the state nor the pointer.
  mbstate_t copy = *state;
  const char *next = *from;
  size_t count = 0;
  while (next && limit > 0 && (!to || count < room)) {
    uint32_t character = 0;
    size_t length = multibyte_decode(&character, next, limit, to ? state : &copy);
    if (length >= MULTIBYTE_INCOMPLETE) {
      next += length == MULTIBYTE_INCOMPLETE ? limit : 0;
      count = length == MULTIBYTE_INCOMPLETE ? count : MULTIBYTE_INVALID;
      break;
    }
    if (to)
      to[count] = (wchar_t)character;
    count += length > 0;
    next = length > 0 ? next + length : NULL;
    limit -= length;
  }
  if (to)
    *from = next;
  return count;
}

static size_t conversions_narrow(char *to, const wchar_t **from, size_t limit, size_t room) {
  const wchar_t *next = *from;
  size_t count = 0;
  for (; next && limit > 0 && (!to || count < room); limit--) {
    size_t length = multibyte_length((uint32_t)*next);
    if (length == 0)
      count = multibyte_refuse();
    if (length == 0 || (to && length > room - count))
      break;
    if (to)
      multibyte_encode(to + count, (uint32_t)*next);
    count += *next != L'\0' ? length : 0;
    next = *next != L'\0' ? next + 1 : NULL;
  }
  if (to)
    *from = next;
  return count;
}

WITH_NULL_DEFAULT size_t mbsnrtowcs(wchar_t *restrict to, const char **restrict from, size_t limit,
                                    size_t room, mbstate_t *restrict state) {
  static mbstate_t own;
  return conversions_widen(to, from, limit, room, state ? state : &own);
}

WITH_NULL_DEFAULT size_t mbsrtowcs(wchar_t *restrict to, const char **restrict from, size_t room,
                                   mbstate_t *restrict state) {
  // One on the stack would do, but for AMD, Clang 23 then writes bitcode that it cannot read.
  static mbstate_t own;
  return conversions_widen(to, from, SIZE_MAX, room, state ? state : &own);
}

size_t wcsnrtombs(char *restrict to, const wchar_t **restrict from, size_t limit, size_t room,
                  mbstate_t *restrict state) {
  (void)state;
  return conversions_narrow(to, from, limit, room);
}

size_t wcsrtombs(char *restrict to, const wchar_t **restrict from, size_t room,
                 mbstate_t *restrict state) {
  (void)state;
  return conversions_narrow(to, from, SIZE_MAX, room);
}
