// Gives the calling thread, and no other, the locale "C.UTF-8".
#ifndef CGPU_TESTS_WIDE_UTF8_H
#define CGPU_TESTS_WIDE_UTF8_H

#include <locale.h>
#include <wchar.h>

#include "harness/errors.h"
#include "harness/test.h"

// A character of each length, in 10 bytes.
#define SAMPLE "aé€😀"
#define WIDE_SAMPLE L"aé€😀"

#define INVALID ((size_t)-1)
#define INCOMPLETE ((size_t)-2)
#define FROM_STATE ((size_t)-3)

TEST_HELPER void enter_utf8(void) {
  uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

TEST_HELPER void leave_utf8(void) {
  freelocale(uselocale(LC_GLOBAL_LOCALE));
}

TEST_HELPER bool same_wide(const wchar_t *left, const wchar_t *right) {
  for (; left && *left == *right; left++, right++)
    if (*left == L'\0')
      return true;
  return false;
}

#endif
