// Covers: wchar.h wcstoimax wcstoumax
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "utf8.h"

TEST(wide_numbers_stop_at_what_is_not_ascii) {
  // The last character's low byte is a digit's.
  const wchar_t *text = L" -0x1f\x131", *real = L"1.5e1\x131";
  wchar_t *end;
  CHECK(wcstol(text, &end, 0) == -31 && end == text + 6 && wcstoll(text, &end, 10) == 0);
  CHECK(wcstoul(L"z", NULL, 36) == 35 && wcstoull(L"-1", NULL, 0) == ULLONG_MAX);
  CHECK(wcstoimax(L"9223372036854775808", NULL, 10) == INTMAX_MAX && errno_was(ERANGE));
  CHECK(wcstoumax(L"017", NULL, 0) == 15);
  CHECK(wcstod(real, &end) == 15 && end == real + 5 && wcstof(L"0.1", NULL) == 0.1F);
  CHECK(wcstold(L"0x.8p0", NULL) == 0.5L && wcstod(real + 5, &end) == 0 && end == real + 5);
}

TEST_HELPER int print_wide(wchar_t *to, size_t size, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vswprintf(to, size, format, arguments);
  va_end(arguments);
  return length;
}

TEST(swprintf_counts_characters_and_snprintf_bytes) {
  enter_utf8();
  wchar_t to[24];
  CHECK(swprintf(to, 24, L"€%3s|%-2lc|%.1ls|%+.1f", "é€", L'😀', L"éa", 0.25) == 14);
  CHECK(same_wide(to, L"€ é€|😀 |é|+0.2"));
  CHECK(print_wide(to, 24, L"%2$#lx %1$03d", 7, 1L << 32) == 15);
  CHECK(same_wide(to, L"0x100000000 007") && swprintf(to, 3, L"%d", 123) == -1);
  char bytes[16];
  CHECK(snprintf(bytes, sizeof bytes, "%4.5ls%lc", WIDE_SAMPLE, L'€') == 7);
  CHECK(same_text(bytes, " aé€"));
  leave_utf8();
}

TEST_HELPER int scan_wide(const wchar_t *text, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int assigned = vswscanf(text, format, arguments);
  va_end(arguments);
  return assigned;
}

TEST(swscanf_stores_wide_and_multibyte_text) {
  enter_utf8();
  int number = 0, count = 0;
  double real = 0;
  wchar_t wide[4];
  char bytes[8];
  CHECK(swscanf(L"€ 12 жяa é€x", L"€%d %l[а-я]a%2s%n", &number, wide, bytes, &count) == 3);
  CHECK(number == 12 && same_wide(wide, L"жя") && same_text(bytes, "é€") && count == 11);
  CHECK(scan_wide(L"2.5x", L"%lf%d", &real, &number) == 1 && real == 2.5);
  CHECK(swscanf(L" ", L"%d", &number) == EOF);
  leave_utf8();
}

TEST(wcsftime_keeps_wide_characters_of_its_format) {
  const struct tm fields = {.tm_year = 124, .tm_mon = 1, .tm_mday = 29};
  wchar_t to[12];
  CHECK(wcsftime(to, 12, L"%Y年%b%-d日", &fields) == 11 && same_wide(to, L"2024年Feb29日"));
  CHECK(wcsftime(to, 11, L"%Y年%b%-d日", &fields) == 0);
}
