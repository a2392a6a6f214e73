#include <time.h>
#include <unistd.h>

unsigned sleep(unsigned seconds) {
  return nanosleep(&(struct timespec){seconds, 0}, NULL) == 0 ? 0 : seconds;
}
