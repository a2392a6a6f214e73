// Covers: wchar.h uchar.h MB_CUR_MAX mblen mbstowcs mbtowc wcstombs wctomb
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>

#include "utf8.h"

TEST(each_thread_converts_in_its_own_locale) {
  bool is_utf8 = test->thread % 2 == 0;
  if (is_utf8)
    enter_utf8();
  char bytes[4];
  wchar_t wide = 0;
  CHECK(is_utf8 ? MB_CUR_MAX >= 4 : MB_CUR_MAX == 1);
  CHECK(wctomb(bytes, L'€') == (is_utf8 ? 3 : -1) && mblen("€", 3) == (is_utf8 ? 3 : -1));
  CHECK(is_utf8 ? same_bytes(bytes, "€", 3) : errno_was(EILSEQ));
  CHECK(mbtowc(&wide, "ab", 2) == 1 && wide == L'a' && mbtowc(&wide, "", 1) == 0 && wide == 0);
  CHECK(mbtowc(NULL, NULL, 0) == 0 && wctomb(NULL, 0) == 0 && mblen("€", 2) == -1);
  CHECK(btowc('a') == L'a' && btowc(0xe9) == WEOF && btowc(EOF) == WEOF);
  if (is_utf8)
    leave_utf8();
}

TEST(mbrtowc_resumes_inside_a_character) {
  enter_utf8();
  mbstate_t state = {0};
  wchar_t wide = 0;
  const char *face = "😀";
  CHECK(mbrtowc(&wide, face, 1, &state) == INCOMPLETE && !mbsinit(&state));
  CHECK(mbrlen(face + 1, 1, &state) == INCOMPLETE);
  CHECK(mbrtowc(&wide, face + 2, 9, &state) == 2 && wide == L'😀' && mbsinit(&state));
  // No first byte, too few bytes, an overlong form and a surrogate.
  static const char bad[][4] = {"\x80", "\xc3(", "\xe0\x9f\xbf", "\xed\xa0\x80"};
  const char *text = bad[test->thread % 4];
  CHECK(mbrtowc(&wide, text, 4, &(mbstate_t){0}) == INVALID && errno_was(EILSEQ));
  char bytes[4];
  CHECK(wcrtomb(bytes, L'é', &state) == 2 && same_bytes(bytes, "é", 2));
  CHECK(wcrtomb(bytes, 0xd800, &state) == INVALID && errno_was(EILSEQ));
  leave_utf8();
}

TEST(strings_convert_as_far_as_there_is_room) {
  enter_utf8();
  mbstate_t state = {0};
  wchar_t wide[6];
  char bytes[12];
  CHECK(mbstowcs(NULL, SAMPLE, 0) == 4 && wcstombs(NULL, WIDE_SAMPLE, 0) == 10);
  const char *const text = SAMPLE, *next = text;
  CHECK(mbsnrtowcs(wide, &next, 4, 6, &state) == 2 && next == text + 4);
  CHECK(mbsrtowcs(wide + 2, &next, 4, &state) == 2 && !next && same_wide(wide, WIDE_SAMPLE));
  const wchar_t *rest = wide;
  CHECK(wcsnrtombs(bytes, &rest, 1, 12, &state) == 1 && rest == wide + 1);
  CHECK(wcsrtombs(bytes + 1, &rest, 4, &state) == 2 && rest == wide + 2);
  CHECK(wcsrtombs(bytes + 3, &rest, 9, &state) == 7 && !rest && same_text(bytes, SAMPLE));
  CHECK(mbstowcs(wide, "a\xff", 6) == INVALID && errno_was(EILSEQ));
  leave_utf8();
}

TEST(characters_pass_through_units_of_each_size) {
  enter_utf8();
  mbstate_t state = {0};
  char bytes[4];
  char32_t whole = 0;
  CHECK(mbrtoc32(&whole, "😀", 4, &state) == 4 && whole == 0x1f600);
  CHECK(c32rtomb(bytes, 0x20ac, &state) == 3 && same_bytes(bytes, "€", 3));
  char16_t high = 0, low = 0;
  CHECK(mbrtoc16(&high, "😀", 4, &state) == 4 && mbrtoc16(&low, "x", 1, &state) == FROM_STATE);
  CHECK(high == 0xd83d && low == 0xde00 && c16rtomb(bytes, high, &state) == 0);
  CHECK(c16rtomb(bytes, low, &state) == 4 && same_bytes(bytes, "😀", 4));
  CHECK(c16rtomb(bytes, low, &state) == INVALID && errno_was(EILSEQ));
  char8_t first = 0, second = 0;
  CHECK(mbrtoc8(&first, "é", 2, &state) == 2 && mbrtoc8(&second, "x", 1, &state) == FROM_STATE);
  CHECK(first == 0xc3 && second == 0xa9 && c8rtomb(bytes, first, &state) == 0);
  CHECK(c8rtomb(bytes, second, &state) == 2 && same_bytes(bytes, "é", 2));
  leave_utf8();
}
