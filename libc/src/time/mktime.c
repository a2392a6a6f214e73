#include <time.h>

#include "broken_down.h"

time_t mktime(struct tm *time) {
  time_t seconds = calendar_seconds(time);
  return broken_down_from(seconds, "UTC", time) ? seconds : -1;
}
