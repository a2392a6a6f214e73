// A time as one line of text.
#include <errno.h>
#include <stdio.h>
#include <time.h>

#include "fields.h"

enum { ASCTIME_SIZE = sizeof "Sun Sep 16 01:03:52 1973\n" };

// With room for any year.
static char asctime_result[ASCTIME_SIZE + 7];

static char *asctime_into(char *text, int size, const struct tm *fields) {
  if (!fields)
    return NULL;
  int length = snprintf(text, (size_t)size, "%.3s %.3s%3d %.2d:%.2d:%.2d %ld\n",
                        (unsigned)fields->tm_wday < 7 ? time_day_names[fields->tm_wday] : "???",
                        (unsigned)fields->tm_mon < 12 ? time_month_names[fields->tm_mon] : "???",
                        fields->tm_mday, fields->tm_hour, fields->tm_min, fields->tm_sec,
                        (long)fields->tm_year + CALENDAR_BASE_YEAR);
  if (length < size)
    return text;
  errno = EOVERFLOW;
  return NULL;
}

char *asctime(const struct tm *fields) {
  return asctime_into(asctime_result, sizeof asctime_result, fields);
}

char *asctime_r(const struct tm *restrict fields, char *restrict text) {
  return asctime_into(text, ASCTIME_SIZE, fields);
}

char *ctime(const time_t *seconds) {
  return asctime_into(asctime_result, sizeof asctime_result, localtime(seconds));
}

char *ctime_r(const time_t *restrict seconds, char *restrict text) {
  struct tm fields;
  return asctime_into(text, ASCTIME_SIZE, localtime_r(seconds, &fields));
}
