#include <sys/times.h>
#include <time.h>
#include <unistd.h>

clock_t times(struct tms *used) {
  clock_t elapsed = clock();
  if (elapsed < 0)
    return -1;
  clock_t ticks = elapsed / (CLOCKS_PER_SEC / sysconf(_SC_CLK_TCK));
  if (used)
    *used = (struct tms){.tms_utime = ticks};
  return ticks;
}
