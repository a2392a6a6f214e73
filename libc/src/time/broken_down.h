// From seconds to the fields of a `struct tm`.
#ifndef CGPU_TIME_BROKEN_DOWN_H
#define CGPU_TIME_BROKEN_DOWN_H

#include <errno.h>
#include <limits.h>

#include "calendar.h"

// Leaves `fields` as they were, and sets errno, if the year does not fit.
static inline bool broken_down_from(time_t seconds, const char *zone, struct tm *fields) {
  long days = floor_divide(seconds, SECONDS_IN_DAY);
  struct calendar_date date = calendar_date_of(days);
  long year = date.year - CALENDAR_BASE_YEAR;
  if (year < INT_MIN || year > INT_MAX) {
    errno = EOVERFLOW;
    return false;
  }

  int second_of_day = (int)(seconds - days * SECONDS_IN_DAY);
  *fields = (struct tm){
      .tm_sec = second_of_day % 60,
      .tm_min = second_of_day / 60 % 60,
      .tm_hour = second_of_day / 3600,
      .tm_mday = date.day,
      .tm_mon = date.month,
      .tm_year = (int)year,
      .tm_wday = (int)floor_remainder(days + CALENDAR_EPOCH_WEEKDAY, 7),
      .tm_yday = (int)(days - calendar_days_to(date.year, 0)),
      .tm_zone = zone,
  };
  return true;
}

#endif
