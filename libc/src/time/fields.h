// What each of strftime's conversions stands for in the "C" locale.
#ifndef CGPU_TIME_FIELDS_H
#define CGPU_TIME_FIELDS_H

#include <limits.h>
#include <stddef.h>
#include <time.h>

#include "calendar.h"

// Every field has at least one digit, so `digits` is 0 where the conversion is not a number.
struct time_number {
  long value;
  int digits;
};

// `text` is null where the conversion is not a word. The word ends at `limit` or at a terminator.
struct time_word {
  const char *text;
  int limit;
};

static const char time_day_names[][sizeof "Wednesday"] = {
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
static const char time_month_names[][sizeof "September"] = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};

struct iso_week {
  long year;
  long number;
};

// A week starts on Monday, and belongs to the year that holds its Thursday.
static inline struct iso_week iso_week_of(long year, long day_of_year, int days_since_monday) {
  long thursday = day_of_year - days_since_monday + 3;
  int length = calendar_days_in(thursday < 0 ? year - 1 : year);
  if (thursday < 0)
    return (struct iso_week){year - 1, (thursday + length) / 7 + 1};
  if (thursday >= length)
    return (struct iso_week){year + 1, 1};
  return (struct iso_week){year, thursday / 7 + 1};
}

static inline struct time_number time_number_for(char conversion, const struct tm *time) {
  long year = (long)time->tm_year + CALENDAR_BASE_YEAR;
  long day_of_year = time->tm_yday;
  int days_since_monday = (time->tm_wday % 7 + 6) % 7;
  switch (conversion) {
  case 'C':
    return (struct time_number){floor_divide(year, 100), 2};
  case 'd':
  case 'e':
    return (struct time_number){time->tm_mday, 2};
  case 'g':
  case 'G':
  case 'V': {
    struct iso_week week = iso_week_of(year, day_of_year, days_since_monday);
    if (conversion == 'G')
      return (struct time_number){week.year, 1};
    return (struct time_number){conversion == 'V' ? week.number : floor_remainder(week.year, 100),
                                2};
  }
  case 'H':
  case 'k':
    return (struct time_number){time->tm_hour, 2};
  case 'I':
  case 'l':
    return (struct time_number){time->tm_hour % 12 == 0 ? 12 : time->tm_hour % 12, 2};
  case 'j':
    return (struct time_number){day_of_year + 1, 3};
  case 'm':
    return (struct time_number){time->tm_mon + 1L, 2};
  case 'M':
    return (struct time_number){time->tm_min, 2};
  case 's':
    return (struct time_number){calendar_seconds(time), 1};
  case 'S':
    return (struct time_number){time->tm_sec, 2};
  case 'u':
    return (struct time_number){days_since_monday + 1, 1};
  case 'U':
    return (struct time_number){(day_of_year - time->tm_wday + 7) / 7, 2};
  case 'w':
    return (struct time_number){time->tm_wday, 1};
  case 'W':
    return (struct time_number){(day_of_year - days_since_monday + 7) / 7, 2};
  case 'y':
    return (struct time_number){floor_remainder(year, 100), 2};
  case 'Y':
    return (struct time_number){year, 1};
  case 'z':
    return (struct time_number){time->tm_gmtoff / 3600 * 100 + time->tm_gmtoff / 60 % 60,
                                time->tm_isdst < 0 ? 0 : 5};
  default:
    return (struct time_number){0, 0};
  }
}

static inline struct time_word time_word_for(char conversion, const struct tm *time) {
  switch (conversion) {
  case 'a':
  case 'A':
    return (struct time_word){(unsigned)time->tm_wday < 7 ? time_day_names[time->tm_wday] : "?",
                              conversion == 'A' ? INT_MAX : 3};
  case 'b':
  case 'B':
  case 'h':
    return (struct time_word){(unsigned)time->tm_mon < 12 ? time_month_names[time->tm_mon] : "?",
                              conversion == 'B' ? INT_MAX : 3};
  case 'p':
  case 'P':
    return (struct time_word){time->tm_hour < 12 ? "AM" : "PM", 2};
  case 'z': // Not a number when tm_isdst says that the zone is unknown.
    return (struct time_word){"", 0};
  case 'Z':
    if (time->tm_zone && time->tm_zone[0] != '\0')
      return (struct time_word){time->tm_zone, INT_MAX};
    return (struct time_word){"UTC", time->tm_isdst < 0 ? 0 : 3};
  case 'n':
    return (struct time_word){"\n", 1};
  case 't':
    return (struct time_word){"\t", 1};
  case '%':
    return (struct time_word){"%", 1};
  default:
    return (struct time_word){NULL, 0};
  }
}

// The parts of a conversion that is made of others, or null. Each letter is a conversion, and any
// other byte stands for itself.
static inline const char *time_parts_for(char conversion) {
  switch (conversion) {
  case 'c':
    return "a b e H:M:S Y";
  case 'D':
  case 'x':
    return "m/d/y";
  case 'F':
    return "Y-m-d";
  case 'r':
    return "I:M:S p";
  case 'R':
    return "H:M";
  case 'T':
  case 'X':
    return "H:M:S";
  default:
    return NULL;
  }
}

#endif
