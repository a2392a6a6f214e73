#include "clocks.h"
#include "internal/call.h"
#include <time.h>

static inline int resolution_fetch(clockid_t which, struct timespec *step) {
  int64_t nanoseconds = call_with_numbers(CGPU_OPCODE_CLOCK_GETRES, which, 0, 0);
  if (nanoseconds >= 0 && step)
    *step = (struct timespec){nanoseconds / CLOCKS_NANOSECONDS_PER_SECOND,
                              nanoseconds % CLOCKS_NANOSECONDS_PER_SECOND};
  return nanoseconds < 0 ? -1 : 0;
}

int clock_getres(clockid_t which, struct timespec *step) {
  return resolution_fetch(which, step);
}

int timespec_getres(struct timespec *step, int base) {
  return base == TIME_UTC && resolution_fetch(CLOCK_REALTIME, step) == 0 ? base : 0;
}
