#include <time.h>

time_t time(time_t *seconds) {
  struct timespec now;
  time_t result = timespec_get(&now, TIME_UTC) ? now.tv_sec : -1;
  if (seconds)
    *seconds = result;
  return result;
}
