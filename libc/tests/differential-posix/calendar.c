// Calendar time and strptime beside glibc's.
#include <time.h>

#include "basics/utc.h"
#include "both.h"

static bool same_fields(const struct tm *left, const struct tm *right) {
  return memcmp(left, right, offsetof(struct tm, tm_isdst) + sizeof(int)) == 0 &&
         left->tm_gmtoff == right->tm_gmtoff;
}

TEST(gmtime_and_asctime_agree_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 20000); round++) {
    uint64_t bits = (uint64_t)random_next(&test->random) << 32 | random_next(&test->random);
    time_t seconds = (time_t)bits >> random_below(test, 64), other = (time_t)(bits * bits);
    CHECK(OURS(difftime)(seconds, other) == difftime(seconds, other));
    struct tm ours, theirs;
    bool fits = gmtime_r(&seconds, &theirs);
    CHECK((OURS(gmtime_r)(&seconds, &ours) != NULL) == fits && *ours_errno() == errno);
    if (!fits)
      continue;
    CHECK(same_fields(&ours, &theirs) && strcmp(ours.tm_zone, theirs.tm_zone) == 0);
    CHECK(OURS(timegm)(&ours) == seconds);
    char our_text[26], their_text[26];
    fits = asctime_r(&theirs, their_text);
    CHECK((OURS(ctime_r)(&seconds, our_text) != NULL) == fits);
    CHECK(!fits || strcmp(our_text, their_text) == 0);
  }
}

// Without the conversions on whose rare input the two differ: %G with five digits, %C with 0, and
// %j with 366 in a common year.
TEST(strptime_agrees_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 20000); round++) {
    char format[64], text[256];
    join_pieces(test, format,
                "%a|%A|%b|%B|%c|%d|%D|%e|%F|%H|%I|%m|%M|%n|%p|%r|%R|%S|%T|%u|%w|%y|%Y|%z|%%|"
                "%V| | |-|:",
                5);
    struct tm ours;
    gmtime_r(&(time_t){random_next(&test->random)}, &ours);
    ours.tm_gmtoff = ((long)random_below(test, 1440) - 720) * 60;
    size_t length = strftime(text, sizeof text, format, &ours);
    if (length > 0 && random_one_in(test, 3))
      text[random_below(test, length)] = ONE_OF("0139 aM:+");
    gmtime_r(&(time_t){random_next(&test->random)}, &ours);
    struct tm theirs = ours;
    const char *end = strptime(text, format, &theirs);
    CHECK(OURS(strptime)(text, format, &ours) == end && (!end || same_fields(&ours, &theirs)));
    if (test->failed)
      printf("\"%s\" as \"%s\"\n", text, format);
  }
}

TEST(strptime_finds_the_date_of_a_week_and_a_weekday) {
  static const char *const formats[] = {"%Y %U %w", "%a %W %Y", "%Y %j", "%y %C %m %d", "%s"};
  for (unsigned long round = 0; round_begins(test, round, 4000); round++) {
    struct tm day, ours = {0};
    gmtime_r(&(time_t){(time_t)random_below(test, 50000) * 86400}, &day);
    char text[32];
    const char *format = ONE_OF(formats);
    size_t length = strftime(text, sizeof text, format, &day);
    CHECK(OURS(strptime)(text, format, &ours) == text + length && same_fields(&ours, &day));
  }
}
