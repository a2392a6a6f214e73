#include <time.h>
#include <unistd.h>

int usleep(useconds_t microseconds) {
  return nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000L},
                   NULL);
}
