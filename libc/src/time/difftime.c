#include <time.h>

// The difference may not fit in a time_t, but its size fits in an unsigned one.
double difftime(time_t end, time_t start) {
  return end >= start ? (double)((unsigned long)end - (unsigned long)start)
                      : -(double)((unsigned long)start - (unsigned long)end);
}
