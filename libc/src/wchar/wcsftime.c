#include "narrow.h"
#include <string.h>
#include <time.h>
#include <wchar.h>

__attribute__((noinline)) size_t wcsftime(wchar_t *restrict to, size_t size,
                                          const wchar_t *restrict format,
                                          const struct tm *restrict fields) {
  size_t length = 0;
  while (*format != L'\0' && length < size) {
    // The space tells an empty result from one that does not fit.
    char directive[1 + NARROW_DIRECTIVE_SIZE];
    size_t last = 0;
    if (*format == L'%') {
      directive[0] = ' ';
      narrow_directive(directive + 1, format);
      last = 2 + strspn(directive + 2, "_-+^#0123456789");
      last += directive[last] == 'E' || directive[last] == 'O';
    }
    if (last == 0 || directive[last] == '\0' || directive[last] == '?') {
      to[length++] = *format++;
      continue;
    }
    directive[last + 1] = '\0';
    format += last;
    size_t room = size - length;
    size_t count = strftime((char *)(to + length), room + (room < SIZE_MAX), directive, fields);
    if (count == 0)
      return 0;
    narrow_widen_in_place(to + length, 1, count - 1);
    length += count - 1;
  }
  if (length >= size)
    return 0;
  to[length] = L'\0';
  return length;
}
