// Covers: wchar.h
#include <stdlib.h>

#include "utf8.h"

TEST(wide_arrays_go_by_count) {
  wchar_t array[6] = L"abcde";
  CHECK(wmemmove(array + 1, array, 3) == array + 1 && same_wide(array, L"aabce"));
  CHECK(wmemmove(array, array + 2, 3) == array && same_wide(array, L"bcece"));
  CHECK(wmemset(array, L'€', 2) == array && wmemcpy(array + 2, L"\0z", 2) == array + 2);
  CHECK(wmemcmp(array, L"€€\0ze", 6) == 0 && wmemcmp(array, L"€€\0zf", 5) < 0);
  CHECK(wmemchr(array, L'z', 4) == array + 3 && !wmemchr(array, L'z', 3));
}

TEST(wide_copies_end_and_pad_as_narrow_ones_do) {
  wchar_t to[8] = L"#######";
  CHECK(wcsncpy(to, L"€", 3) == to && wmemcmp(to, L"€\0\0#", 4) == 0);
  CHECK(wcpncpy(to, L"abcd", 3) == to + 3 && same_wide(to, L"abc####"));
  CHECK(wcpcpy(to, L"xy") == to + 2 && wcscpy(to + 1, L"€") == to + 1);
  CHECK(wcscat(to, L"b") == to && wcsncat(to, L"cde", 2) == to && same_wide(to, L"x€bcd"));
  CHECK(wcsnlen(to, 3) == 3 && wcsnlen(to, 8) == 5);
  CHECK(wcsxfrm(NULL, L"abc", 0) == 3 && wcsxfrm(to, L"abc", 4) == 3 && same_wide(to, L"abc"));
  wchar_t *copy = wcsdup(WIDE_SAMPLE);
  CHECK(same_wide(copy, WIDE_SAMPLE));
  free(copy);
}

TEST(wide_strings_are_ordered_by_whole_characters) {
  CHECK(wcscmp(L"a\x100", L"a\xff") > 0 && wcscmp(L"a", L"ab") < 0 && wcscmp(L"€", L"€") == 0);
  CHECK(wcsncmp(L"abc", L"abd", 2) == 0 && wcscoll(L"abc", L"abd") < 0);
  CHECK(wcscasecmp(L"aB", L"Ab") == 0 && wcscasecmp(L"É", L"é") < 0);
  enter_utf8();
  CHECK(wcsncasecmp(L"Éa", L"éB", 1) == 0 && wcsncasecmp(L"Éa", L"éB", 2) < 0);
  leave_utf8();
}

TEST(wide_searches_find_whole_characters) {
  wchar_t text[] = L",a€,,€ab", *rest;
  CHECK(wcschr(text, L'€') == text + 2 && wcsrchr(text, L'€') == text + 5 && !wcschr(text, 0xac));
  CHECK(wcschr(text, 0) == text + 8 && wcsrchr(text, 0) == text + 8 && !wcsrchr(text, L'z'));
  CHECK(wcsspn(text, L"a,") == 2 && wcscspn(text, L"b") == 7 && wcspbrk(text, L"b€") == text + 2);
  CHECK(wcsstr(text, L"€a") == text + 5 && wcsstr(text, L"") == text && !wcsstr(text, L"bc"));
  CHECK(same_wide(wcstok(text, L",", &rest), L"a€") && wcstok(NULL, L",", &rest) == text + 5);
  CHECK(!wcstok(NULL, L",", &rest));
}
