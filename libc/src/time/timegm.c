#include <time.h>

#include "broken_down.h"

time_t timegm(struct tm *fields) {
  time_t seconds = calendar_seconds(fields);
  return broken_down_from(seconds, "GMT", fields) ? seconds : -1;
}
