// Covers: time.h
#include <limits.h>
#include <time.h>

#include "basics/utc.h"
#include "harness/errors.h"
#include "harness/test.h"

// The last second of a leap day, which was a Thursday.
static const time_t leap_day = 1709251199;

TEST(seconds_become_fields_and_text) {
  struct tm fields = {0}, local = {0};
  char text[26];
  CHECK(gmtime_r(&leap_day, &fields) == &fields && localtime_r(&leap_day, &local) == &local);
  CHECK(same_text(asctime_r(&fields, text), "Thu Feb 29 23:59:59 2024\n") && fields.tm_yday == 59);
  CHECK(local.tm_year == 124 && local.tm_yday == 59 && local.tm_hour == 23 && !local.tm_isdst);
  CHECK(same_text(ctime_r(&(time_t){-1}, text), "Wed Dec 31 23:59:59 1969\n"));
  fields.tm_sec += 1 + (int)test->thread;
  CHECK(timegm(&fields) == leap_day + 1 + (long)test->thread && fields.tm_mon == 2);
  CHECK(!gmtime_r(&(time_t){LONG_MAX}, &fields) && errno_was(EOVERFLOW));
  CHECK(difftime(1, 3) == -2 && difftime(LONG_MAX, LONG_MIN) == 0x1p64);
}

TEST(the_forms_with_a_result_of_their_own_agree) {
  if (!test_has_one_thread(test))
    return;
  CHECK(same_text(asctime(gmtime(&leap_day)), "Thu Feb 29 23:59:59 2024\n"));
  CHECK(localtime(&leap_day)->tm_hour == 23);
  CHECK(same_text(ctime(&(time_t){0}), "Thu Jan  1 00:00:00 1970\n"));
  tzset();
  CHECK(same_text(tzname[0], "UTC") && timezone == 0 && daylight == 0);
}

TEST(strptime_reads_fields_and_works_out_the_rest) {
  struct tm fields = {0};
  CHECK(same_text(strptime("29 FEBRUARY 24 1:05 pm!", "%d %b %y %I:%M %p", &fields), "!"));
  CHECK(fields.tm_year == 124 && fields.tm_hour == 13 && fields.tm_min == 5);
  CHECK(fields.tm_wday == 4 && fields.tm_yday == 59);
  CHECK(strptime("1999-12-31 -01:30", "%F %z", &fields) && fields.tm_gmtoff == -5400);
  CHECK(!strptime("13", "%m", &fields) && !strptime("1", "%d-", &fields));
}
