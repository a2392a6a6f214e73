#include <string.h>
#include <time.h>

#include "broken_down.h"
#include "fields.h"
#include "internal/parse/digits.h"

// What has been read besides the fields. A number is -1 until it is.
struct time_reading {
  const char *next;
  struct tm *fields;
  int century, year_of_century, week;
  // The weekday on which `week` starts.
  int first_weekday;
  bool has_date, has_month, has_day, has_weekday, has_day_of_year, has_twelve_hours, is_afternoon;
};

static inline void time_skip_space(struct time_reading *reading) {
  while (parse_is_space(*reading->next))
    reading->next++;
}

// Takes as many of `digits` digits as may still give a number up to `most`. Returns -1 on failure.
__attribute__((noinline)) static int time_take_number(struct time_reading *reading, int least,
                                                      int most, int digits) {
  time_skip_space(reading);
  int value = 0, count = 0;
  for (; count < digits && value * 10 <= most && character_is_digit(*reading->next); count++)
    value = value * 10 + (*reading->next++ - '0');
  return count > 0 && value >= least && value <= most ? value : -1;
}

// Takes one of `count` names that are `size` bytes apart, or its first three letters.
__attribute__((noinline)) static int time_take_name(struct time_reading *reading, const char *names,
                                                    int size, int count) {
  for (int index = 0; index < count; index++, names += size) {
    int length = 0;
    while (names[length] != '\0' &&
           parse_is_letter(reading->next[length], names[length] | CHARACTER_LOWER_CASE_BIT))
      length++;
    if (names[length] == '\0' || length >= 3) {
      reading->next += names[length] == '\0' ? length : 3;
      return index;
    }
  }
  return -1;
}

static inline bool time_take_seconds(struct time_reading *reading) {
  const char *first = reading->next;
  struct magnitude seconds = {0, 0};
  for (; character_is_digit(*reading->next); reading->next++)
    magnitude_append(&seconds, 10, (uint32_t)(*reading->next - '0'));
  return reading->next != first && seconds.excess == 0 && seconds.value <= LONG_MAX &&
         broken_down_from((time_t)seconds.value, "UTC", reading->fields);
}

// Z, or a sign and then hh, hhmm or hh:mm.
static inline bool time_take_offset(struct time_reading *reading) {
  time_skip_space(reading);
  char sign = *reading->next++;
  int value = 0, count = 0;
  for (; parse_is_sign(sign) && count < 4 && character_is_digit(*reading->next); count++) {
    value = value * 10 + (*reading->next++ - '0');
    reading->next += count == 1 && *reading->next == ':' && character_is_digit(reading->next[1]);
  }
  value *= count == 2 ? 100 : 1;
  if (sign != 'Z' && ((count != 2 && count != 4) || value % 100 >= 60))
    return false;
  reading->fields->tm_gmtoff = (sign == '-' ? -60L : 60L) * (value / 100 * 60 + value % 100);
  return true;
}

// The conversions that are a number.
static const struct time_range {
  char conversion, least, digits;
  short most;
} time_ranges[] = {
    {'C', 0, 2, 99}, {'d', 1, 2, 31}, {'e', 1, 2, 31},  {'g', 0, 2, 99}, {'G', 0, 4, 9999},
    {'H', 0, 2, 23}, {'I', 1, 2, 12}, {'j', 1, 3, 366}, {'k', 0, 2, 23}, {'l', 1, 2, 12},
    {'m', 1, 2, 12}, {'M', 0, 2, 59}, {'S', 0, 2, 61},  {'u', 1, 1, 7},  {'U', 0, 2, 53},
    {'V', 0, 2, 53}, {'w', 0, 1, 6},  {'W', 0, 2, 53},  {'y', 0, 2, 99}, {'Y', 0, 4, 9999},
};

// Reads a number or a name, and returns its value, or 0 if it has none, or -1 on failure.
static inline int time_take_value(struct time_reading *reading, char conversion) {
  switch (conversion) {
  case 'a':
  case 'A':
    return time_take_name(reading, (const char *)time_day_names, sizeof *time_day_names, 7);
  case 'b':
  case 'B':
  case 'h':
    return time_take_name(reading, (const char *)time_month_names, sizeof *time_month_names, 12);
  case 'p':
    return time_take_name(reading, "AM\0PM", sizeof "AM", 2);
  case 's':
    return time_take_seconds(reading) ? 0 : -1;
  case 'z':
    return time_take_offset(reading) ? 0 : -1;
  case 'n':
  case 't':
  case 'Z':
    time_skip_space(reading);
    while (conversion == 'Z' && *reading->next != '\0' && !parse_is_space(*reading->next))
      reading->next++;
    return 0;
  case '%':
    return *reading->next++ == '%' ? 0 : -1;
  default:
#pragma nounroll
    for (size_t row = 0; row < sizeof time_ranges / sizeof *time_ranges; row++)
      if (time_ranges[row].conversion == conversion)
        return time_take_number(reading, time_ranges[row].least, time_ranges[row].most,
                                time_ranges[row].digits);
    return -1;
  }
}

static inline void time_keep_value(struct time_reading *reading, char conversion, int value) {
  struct tm *fields = reading->fields;
  switch (conversion) {
  case 'a':
  case 'A':
  case 'u':
  case 'w':
    fields->tm_wday = value % 7;
    reading->has_weekday = true;
    break;
  case 'b':
  case 'B':
  case 'h':
  case 'm':
    fields->tm_mon = value - (conversion == 'm');
    reading->has_month = reading->has_date = true;
    break;
  case 'C':
    reading->century = value;
    reading->has_date = true;
    break;
  case 'd':
  case 'e':
    fields->tm_mday = value;
    reading->has_day = reading->has_date = true;
    break;
  case 'H':
  case 'I':
  case 'k':
  case 'l':
    reading->has_twelve_hours = conversion == 'I' || conversion == 'l';
    fields->tm_hour = reading->has_twelve_hours ? value % 12 : value;
    break;
  case 'j':
    fields->tm_yday = value - 1;
    reading->has_day_of_year = true;
    break;
  case 'M':
    fields->tm_min = value;
    break;
  case 'p':
    reading->is_afternoon = value;
    break;
  case 'S':
    fields->tm_sec = value;
    break;
  case 'U':
  case 'W':
    reading->week = value;
    reading->first_weekday = conversion == 'W';
    break;
  case 'y':
  case 'Y':
    reading->year_of_century = conversion == 'y' ? value : -1;
    fields->tm_year = conversion == 'Y' ? value - CALENDAR_BASE_YEAR
                      : value < 69      ? value + 100
                                        : value;
    reading->has_date = true;
    break;
  default:
    break;
  }
}

// Sets the fields that follow from those which were read.
static inline void time_complete(struct time_reading *reading) {
  struct tm *fields = reading->fields;
  fields->tm_hour += reading->has_twelve_hours && reading->is_afternoon ? 12 : 0;
  if (reading->century >= 0)
    fields->tm_year = reading->century * 100 - CALENDAR_BASE_YEAR +
                      (reading->year_of_century >= 0 ? reading->year_of_century : 0);
  long year = (long)fields->tm_year + CALENDAR_BASE_YEAR, new_year = calendar_days_to(year, 0);
  bool has_week = reading->week >= 0 && reading->has_weekday;
  if (has_week && !reading->has_day_of_year) {
    int first = (int)floor_remainder(reading->first_weekday - CALENDAR_EPOCH_WEEKDAY - new_year, 7);
    fields->tm_yday =
        first + (reading->week - 1) * 7 + (fields->tm_wday + 7 - reading->first_weekday) % 7;
  }
  if (has_week || (reading->has_day_of_year && reading->has_date && !reading->has_weekday)) {
    struct calendar_date date = calendar_date_of(new_year + fields->tm_yday);
    fields->tm_mon = reading->has_month ? fields->tm_mon : date.month;
    fields->tm_mday = reading->has_day ? fields->tm_mday : date.day;
  }
  if (!reading->has_date || (unsigned)fields->tm_mon >= 12)
    return;
  long days = calendar_days_to(year, fields->tm_mon) + fields->tm_mday - 1;
  if (!reading->has_weekday)
    fields->tm_wday = (int)floor_remainder(days + CALENDAR_EPOCH_WEEKDAY, 7);
  if (!reading->has_day_of_year && !has_week)
    fields->tm_yday = (int)(days - new_year);
}

__attribute__((noinline)) char *strptime(const char *restrict text, const char *restrict format,
                                         struct tm *restrict fields) {
  struct time_reading reading = {
      .next = text, .fields = fields, .century = -1, .year_of_century = -1, .week = -1};
  // What is left of a conversion that is made of others.
  const char *parts = "";
  while (*parts != '\0' || *format != '\0') {
    bool is_part = *parts != '\0';
    char item = (char)(is_part ? *parts++ : *format++);
    if (is_part ? !character_is_letter(item) : item != '%') {
      if (parse_is_space(item))
        time_skip_space(&reading);
      else if (*reading.next++ != item)
        return NULL;
      continue;
    }
    if (!is_part) {
      // strftime's flags, width and modifiers change nothing.
      format += strspn(format, "_-+^#0123456789");
      format += *format == 'E' || *format == 'O';
      item = *format++;
    }
    if (time_parts_for(item)) {
      parts = time_parts_for(item);
      continue;
    }
    int value = time_take_value(&reading, item);
    if (value < 0)
      return NULL;
    time_keep_value(&reading, item, value);
  }
  time_complete(&reading);
  return (char *)reading.next;
}
