// The classes of wide characters, and the conversions between them and bytes, beside glibc's.
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#include "both.h"

// Unicode adds characters, and changes the class of a few. So where glibc may follow another
// version, those that it lacks are passed over and some others may differ.
TEST(classes_and_cases_agree_with_glibc) {
  static const char *const names[] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                      "lower", "print", "punct", "space", "upper", "xdigit"};
  enum { CLASSES = sizeof names / sizeof *names, FIRST_UNSETTLED = 0x250, MOST_CHANGED = 100 };
  for (int is_utf8 = 0; is_utf8 < 2; is_utf8++) {
    use_locale_in_both(test, is_utf8 ? "C.UTF-8" : "C");
    wctype_t ours[CLASSES], theirs[CLASSES];
    for (int class = 0; class < CLASSES; class ++) {
      ours[class] = OURS(wctype)(names[class]);
      theirs[class] = wctype(names[class]);
    }
    int changed = 0;
    // Past the first two planes there are only long runs.
    for (wint_t wide = 0; wide <= 0x110100; wide += wide < 0x20000 ? 1 : 251) {
      if (is_utf8 && wide >= FIRST_UNSETTLED && !iswprint(wide) && OURS(iswprint)(wide))
        continue;
      bool is_same =
          OURS(towlower)(wide) == towlower(wide) && OURS(towupper)(wide) == towupper(wide);
      for (int class = 0; class < CLASSES; class ++)
        is_same &= !OURS(iswctype)(wide, ours[class]) == !iswctype(wide, theirs[class]);
      changed += !is_same;
      test_note(test, "character", wide);
      CHECK(is_same || (is_utf8 && wide >= FIRST_UNSETTLED && changed <= MOST_CHANGED));
    }
  }
}

// The two libraries' mbstate_t are different types of one size.
#pragma clang attribute push(__attribute__((no_sanitize("function"))), apply_to = function)

// glibc also takes characters above U+10FFFF, and refuses some bad forms only at their last byte.
static void write_bytes(struct test *test, char *to) {
  join_pieces(test, to,
              "a|z|\x7f|\xc2\x80|é|\xdf\xbf|\xe0\xa0\x80|€|\xed\x9f\xbf|\xee\x80\x80|\xef\xbf\xbf|"
              "\xf0\x90\x80\x80|😀|\xf4\x8f\xbf\xbf",
              6);
  size_t length = strlen(to);
  if (length > 0 && random_one_in(test, 4))
    to[random_below(test, length)] = ONE_OF("a\xff\xc0");
}

TEST(characters_in_pieces_agree_with_glibc) {
  use_locale_in_both(test, "C.UTF-8");
  for (unsigned long round = 0; round_begins(test, round, 10000); round++) {
    char text[32];
    write_bytes(test, text);
    mbstate_t ours = {0}, theirs = {0};
    const char *next = text;
    for (size_t length = 1; length != 0 && length != (size_t)-1 && !test->failed;) {
      size_t limit = 1 + random_below(test, 4);
      union {
        wchar_t wide;
        char16_t half;
        char8_t byte;
      } our = {0}, their = {0};
      size_t our_length = round % 3 == 0   ? OURS(mbrtowc)(&our.wide, next, limit, &ours)
                          : round % 3 == 1 ? OURS(mbrtoc16)(&our.half, next, limit, &ours)
                                           : OURS(mbrtoc8)(&our.byte, next, limit, &ours);
      length = round % 3 == 0   ? mbrtowc(&their.wide, next, limit, &theirs)
               : round % 3 == 1 ? mbrtoc16(&their.half, next, limit, &theirs)
                                : mbrtoc8(&their.byte, next, limit, &theirs);
      CHECK(our_length == length && our.wide == their.wide && *ours_errno() == errno);
      CHECK(length == (size_t)-1 || !OURS(mbsinit)(&ours) == !mbsinit(&theirs));
      next += length == (size_t)-2 ? limit : length < (size_t)-3 ? length : 0;
    }
  }
}

TEST(every_character_becomes_glibcs_bytes_and_comes_back) {
  use_locale_in_both(test, "C.UTF-8");
  for (wchar_t wide = 1; wide <= 0x10ffff && !test->failed; wide += wide < 0x10100 ? 1 : 15) {
    test_note(test, "character", wide);
    char ours[8] = "", theirs[8] = "";
    int length = wctomb(theirs, wide);
    CHECK(OURS(wctomb)(ours, wide) == length && memcmp(ours, theirs, sizeof ours) == 0);
    wchar_t back = 0;
    CHECK(length < 0 || (OURS(mbtowc)(&back, ours, 8) == length && back == wide));
  }
  // Unicode has no such character.
  CHECK(OURS(wctomb)((char[8]){0}, 0x110000) == -1 && OURS(mblen)("\xf4\x90\x80\x80", 4) == -1);
}

TEST(whole_strings_agree_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 10000); round++) {
    if (round % 1000 == 0)
      use_locale_in_both(test, round % 4000 == 0 ? "C" : "C.UTF-8");
    char text[32], our_bytes[32] = "", their_bytes[32] = "";
    write_bytes(test, text);
    wchar_t ours[32] = L"", theirs[32] = L"";
    const char *our_next = text, *next = text;
    size_t room = random_up_to(test, 8);
    errno = 0;
    CHECK(OURS(mbstowcs)(NULL, text, 0) == mbstowcs(NULL, text, 0));
    size_t count = mbsrtowcs(theirs, &next, room, &(mbstate_t){0});
    CHECK(OURS(mbsrtowcs)(ours, &our_next, room, &(mbstate_t){0}) == count);
    CHECK(*ours_errno() == errno && wmemcmp(ours, theirs, 32) == 0);
    CHECK(count == (size_t)-1 || our_next == next);

    if (random_one_in(test, 4))
      ours[random_below(test, 4)] = 0xdc00;
    const wchar_t *our_rest = ours, *rest = ours;
    size_t limit = random_up_to(test, 9);
    room = random_up_to(test, 20);
    count = wcsnrtombs(their_bytes, &rest, limit, room, &(mbstate_t){0});
    CHECK(OURS(wcsnrtombs)(our_bytes, &our_rest, limit, room, &(mbstate_t){0}) == count);
    CHECK(our_rest == rest && memcmp(our_bytes, their_bytes, sizeof our_bytes) == 0);
  }
}

#pragma clang attribute pop
