// Covers: duplocale freelocale localeconv newlocale setlocale uselocale
#include <errno.h>
#include <limits.h>
#include <locale.h>

#include "harness/test.h"

TEST(setlocale_knows_the_c_locale_by_both_names) {
  for (int category = LC_CTYPE; category <= LC_IDENTIFICATION; category++) {
    CHECK(same_bytes(setlocale(category, NULL), "C", 2));
    CHECK(same_bytes(setlocale(category, "C"), "C", 2));
    CHECK(same_bytes(setlocale(category, "POSIX"), "C", 2));
    CHECK(setlocale(category, "CC") == NULL);
  }
  CHECK(setlocale(-1, "C") == NULL);
  CHECK(setlocale(LC_IDENTIFICATION + 1, NULL) == NULL);
#ifndef TEST_ON_GLIBC // It refuses a locale that the environment names and the machine lacks.
  CHECK(newlocale(LC_ALL_MASK, "", NULL) != NULL);
#endif
}

TEST(newlocale_says_why_it_fails) {
  errno = 0;
  CHECK(newlocale(LC_ALL_MASK, "POSIXLY", NULL) == NULL && errno == ENOENT);
  CHECK(newlocale(1 << 20, "C", NULL) == NULL && errno == EINVAL);
  errno = 0;
  CHECK(newlocale(LC_TIME_MASK, NULL, NULL) == NULL && errno == EINVAL);
}

TEST(uselocale_returns_the_threads_previous_locale) {
  locale_t base = newlocale(LC_NUMERIC_MASK | LC_TIME_MASK, "POSIX", NULL);
  locale_t locale = newlocale(LC_ALL_MASK, "C", base);
  locale_t copy = duplocale(LC_GLOBAL_LOCALE);
  CHECK(base && locale && locale != LC_GLOBAL_LOCALE);
  CHECK(copy && copy != LC_GLOBAL_LOCALE);
  locale_t current = LC_GLOBAL_LOCALE;
  for (int round = 0; round < 1000; round++) {
    locale_t choices[] = {NULL, LC_GLOBAL_LOCALE, locale, copy};
    locale_t next = choices[random_below(test, 4)];
    CHECK(uselocale(next) == current);
    current = next ? next : current;
  }
  uselocale(LC_GLOBAL_LOCALE);
  freelocale(copy);
  freelocale(locale);
}

TEST(localeconv_has_a_point_and_nothing_else) {
  const struct lconv *rules = localeconv();
  CHECK(same_bytes(rules->decimal_point, ".", 2));
  const char *texts[] = {rules->thousands_sep,   rules->grouping,          rules->int_curr_symbol,
                         rules->currency_symbol, rules->mon_decimal_point, rules->mon_thousands_sep,
                         rules->mon_grouping,    rules->positive_sign,     rules->negative_sign};
  for (size_t place = 0; place < sizeof texts / sizeof texts[0]; place++)
    CHECK(texts[place][0] == '\0');
  for (size_t offset = offsetof(struct lconv, int_frac_digits);
       offset <= offsetof(struct lconv, int_n_sign_posn); offset++)
    CHECK(((const char *)rules)[offset] == CHAR_MAX);
}
