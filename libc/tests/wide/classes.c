// Covers: wctype.h fnmatch
#include <fnmatch.h>
#include <wctype.h>

#include "utf8.h"

// A letter for each class that holds the character, and a dot for each that does not.
TEST_HELPER bool has_classes(wint_t wide, const char *expected) {
  const int answers[] = {iswalnum(wide), iswalpha(wide), iswblank(wide), iswcntrl(wide),
                         iswdigit(wide), iswgraph(wide), iswlower(wide), iswprint(wide),
                         iswpunct(wide), iswspace(wide), iswupper(wide), iswxdigit(wide)};
  for (int place = 0; place < 12; place++)
    if ((answers[place] != 0) != (expected[place] != '.'))
      return false;
  return true;
}

TEST(only_utf8_has_classes_beyond_ascii) {
  CHECK(has_classes(L'7', "n...dg.p...x") && has_classes(L'\t', "..bc.....s.."));
  CHECK(has_classes(L'É', "............") && towlower(L'É') == L'É' && towupper(L'a') == L'A');
  enter_utf8();
  CHECK(has_classes(L'É', "na...g.p..u.") && has_classes(L'ж', "na...glp...."));
  CHECK(has_classes(L'😀', ".....g.p!...") && has_classes(0x3000, "..b....p.s.."));
  CHECK(has_classes(WEOF, "............") && towupper(WEOF) == WEOF);
  CHECK(towlower(L'É') == L'é' && towupper(L'ж') == L'Ж' && towupper(L'ß') == L'ß');
  CHECK(iswctype(L'ж', wctype("lower")) && !iswctype(L'ж', wctype("upper")) && !wctype("lowe"));
  CHECK(towctrans(L'ā', wctrans("toupper")) == L'Ā' && !wctrans("upper"));
  leave_utf8();
}

TEST(a_locale_that_is_given_counts_before_the_threads) {
  locale_t utf8 = newlocale(LC_ALL_MASK, "C.utf8", NULL);
  CHECK(iswctype_l(L'é', wctype_l("alpha", utf8), utf8));
  CHECK(towlower_l(L'Ж', utf8) == L'ж' && towupper_l(L'é', utf8) == L'É');
  freelocale(utf8);
}

TEST(fnmatch_follows_the_shell) {
  static const struct {
    char pattern[16], text[8];
    int flags, result;
  } rows[] = {
      {"*a*b", "xaab", 0, 0},
      {"*a*b", "xaabc", 0, FNM_NOMATCH},
      {"a?b", "a€b", 0, 0},
      {"[!a-c][]]", "d]", 0, 0},
      {"[[:upper:]]", "É", 0, 0},
      {"é", "É", FNM_CASEFOLD, 0},
      {"*.c", "a/b.c", FNM_PATHNAME, FNM_NOMATCH},
      {"*/*", "a/.b", FNM_PATHNAME | FNM_PERIOD, FNM_NOMATCH},
      {"\\*", "*", 0, 0},
      {"\\*", "*", FNM_NOESCAPE, FNM_NOMATCH},
      {"a", "a/b", FNM_LEADING_DIR, 0},
  };
  enter_utf8();
#pragma nounroll
  for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
    test_note(test, "row", (long)row);
    CHECK(fnmatch(rows[row].pattern, rows[row].text, rows[row].flags) == rows[row].result);
  }
  leave_utf8();
}
