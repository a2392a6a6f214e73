// Local time is UTC, and differs only in the name of its zone.
#include <time.h>

#include "broken_down.h"

static struct tm gmtime_result;

__attribute__((noinline)) static struct tm *gmtime_in(const char *zone, time_t seconds,
                                                      struct tm *fields) {
  return broken_down_from(seconds, zone, fields) ? fields : NULL;
}

struct tm *gmtime(const time_t *seconds) {
  return gmtime_in("GMT", *seconds, &gmtime_result);
}

struct tm *gmtime_r(const time_t *restrict seconds, struct tm *restrict fields) {
  return gmtime_in("GMT", *seconds, fields);
}

struct tm *localtime(const time_t *seconds) {
  return gmtime_in("UTC", *seconds, &gmtime_result);
}

struct tm *localtime_r(const time_t *restrict seconds, struct tm *restrict fields) {
  return gmtime_in("UTC", *seconds, fields);
}
