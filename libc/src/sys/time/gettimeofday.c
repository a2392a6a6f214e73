#include <sys/time.h>
#include <time.h>

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  struct timespec exact;
  if (clock_gettime(CLOCK_REALTIME, &exact) != 0)
    return -1;
  if (now)
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
  if (zone)
    *(struct timezone *)zone = (struct timezone){0, 0};
  return 0;
}
