// The functions that write and read wide text, beside glibc's.
#include <stdarg.h>
#include <time.h>
#include <wchar.h>

#include "both.h"

static void join_wide(struct test *test, wchar_t *to, const char *pieces, size_t most) {
  char bytes[128];
  join_pieces(test, bytes, pieces, most);
  mbstowcs(to, bytes, sizeof bytes);
}

static void compare_printing(struct test *test, const wchar_t *format, ...) {
  wchar_t ours[100], theirs[100];
  size_t size = random_one_in(test, 2) ? 100 : 1 + random_below(test, 20);
  va_list arguments, copy;
  va_start(arguments, format);
  va_copy(copy, arguments);
  int length = vswprintf(theirs, size, format, arguments);
  CHECK(OURS(vswprintf)(ours, size, format, copy) == length);
  CHECK(length < 0 || wmemcmp(ours, theirs, (size_t)length + 1) == 0);
  va_end(copy);
  va_end(arguments);
  if (test->failed)
    printf("\"%ls\" in %zu: %d, \"%ls\"\n", format, size, length, length < 0 ? L"" : theirs);
}

TEST(swprintf_agrees_with_glibc) {
  static const char *const widths[] = {"", "1", "12"}, *const precisions[] = {"", ".", ".2", ".9"};
  static const char *const conversions[] = {"d", "hhx", "ho", "c", "lc", "ld", "llX", "zu",
                                            "s", "ls",  "p",  "f", "E",  "g",  "a",   "Lg"};
  use_locale_in_both(test, "C.UTF-8");
  for (unsigned long round = 0; round_begins(test, round, 10000); round++) {
    size_t kind = round % 16;
    char flags[4];
    // With #, glibc's %g drops a zero when the value is rounded up to a power of ten.
    join_pieces(test, flags, strchr(conversions[kind], 'g') ? "-|+| |0" : "-|+| |#|0", 3);
    wchar_t format[40];
    swprintf(format, 40, L"€%%%%%%%s%s%s%s|%%d", flags, ONE_OF(widths), ONE_OF(precisions),
             conversions[kind]);
    int number = (int)random_next(&test->random) >> random_below(test, 32);
    if (kind < 5)
      compare_printing(test, format, kind == 3 ? 'x' : kind == 4 ? L'😀' : number, 5);
    else if (kind < 8 || kind == 10)
      compare_printing(test, format, number * 77777L, 5);
    else if (kind < 10)
      compare_printing(test, format, kind == 8 ? (void *)"é€😀a" : (void *)L"é€😀a", 5);
    else if (kind < 15)
      compare_printing(test, format, number / 7.0, 5);
    else
      compare_printing(test, format, number / 7.0L, 5);
    compare_printing(test, L"%3$*1$.*1$f %2$ls", number % 9, L"é", 0.5);
  }
}

// The input has no half of a number, which glibc's scanf takes and C does not.
TEST(swscanf_agrees_with_glibc) {
  use_locale_in_both(test, "C.UTF-8");
  for (unsigned long round = 0; round_begins(test, round, 20000); round++) {
    wchar_t format[128], text[128];
    join_wide(test, format, "%d|%2hho|%lu|%lf|%s|%2s|%ls|%c|%lc|%l[а-я]|%[^1 ]|%n|%%| |ж|,", 3);
    join_wide(test, text, "1|27|-3|4.5| | |\u2003|ж|я|€|z|,|%", 5);
    long ours[3][16] = {0}, theirs[3][16] = {0};
    int count = swscanf(text, format, theirs[0], theirs[1], theirs[2]);
    CHECK(OURS(swscanf)(text, format, ours[0], ours[1], ours[2]) == count);
    CHECK(memcmp(ours, theirs, sizeof ours) == 0);
    if (test->failed)
      printf("\"%ls\" as \"%ls\": %d\n", text, format, count);
  }
}

TEST(wide_numbers_agree_with_glibc) {
  use_locale_in_both(test, "C.UTF-8");
  for (unsigned long round = 0; round_begins(test, round, 20000); round++) {
    wchar_t text[128], *our_end, *end;
    join_wide(test, text, " |\u2003|-|+|0|0x|1|7|9223372036|854775808|f|z|.|e|e-3|p2|inf|ı", 6);
    static const int bases[] = {0, 0, 8, 10, 16, 36};
    int base = ONE_OF(bases);
    CHECK(OURS(wcstol)(text, &our_end, base) == wcstol(text, &end, base) && our_end == end);
    CHECK(OURS(wcstoull)(text, NULL, base) == wcstoull(text, NULL, base));
    CHECK(OURS(wcstod)(text, &our_end) == wcstod(text, &end) && our_end == end);
    CHECK(OURS(wcstof)(text, NULL) == wcstof(text, NULL) && *ours_errno() == errno);
    CHECK(OURS(wcstold)(text, NULL) == wcstold(text, NULL));
    if (test->failed)
      printf("\"%ls\" in base %d\n", text, base);
  }
}

TEST(wcsftime_agrees_with_glibc) {
  use_locale_in_both(test, "C.UTF-8");
  for (unsigned long round = 0; round_begins(test, round, 3000); round++) {
    wchar_t format[128], ours[64], theirs[64];
    join_wide(test, format, "%A|%c|%-d|%_5H|%^b|%Ey|%%|%Z|%n|年|x", 4);
    struct tm fields;
    gmtime_r(&(time_t){random_next(&test->random)}, &fields);
    size_t size = random_up_to(test, 64), length = wcsftime(theirs, size, format, &fields);
    CHECK(OURS(wcsftime)(ours, size, format, &fields) == length);
    CHECK(length == 0 || wcscmp(ours, theirs) == 0);
  }
}
