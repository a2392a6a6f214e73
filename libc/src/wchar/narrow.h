// Lets the wide functions leave formats and numbers, which are ASCII, to the narrow code.
#ifndef CGPU_WCHAR_NARROW_H
#define CGPU_WCHAR_NARROW_H

#include "internal/utf8.h"
#include <wchar.h>
#include <wctype.h>

// No conversion specification that means anything is longer.
enum { NARROW_DIRECTIVE_SIZE = 64 };

// What is not ASCII becomes a byte that is part of no number or specification.
static inline char narrow_character(wchar_t wide) {
  return (char)((uint32_t)wide <= UTF8_LAST_ASCII ? wide : '?');
}

// Copies the start of `format`, which is a specification and perhaps more.
__attribute__((noinline, unused)) static void narrow_directive(char *to, const wchar_t *format) {
  size_t length = 0;
  for (; length < NARROW_DIRECTIVE_SIZE - 1 && format[length] != L'\0'; length++)
    to[length] = narrow_character(format[length]);
  to[length] = '\0';
}

// Turns `count` bytes that begin `skipped` bytes into `text` into its first characters.
static inline void narrow_widen_in_place(wchar_t *text, size_t skipped, size_t count) {
  while (count-- > 0)
    text[count] = ((const unsigned char *)text)[skipped + count];
}

static inline const wchar_t *narrow_after_space(const wchar_t *text) {
  while (iswspace((wint_t)*text))
    text++;
  return text;
}

#endif
