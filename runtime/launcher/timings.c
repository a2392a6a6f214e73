#include "timings.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static bool is_wanted, is_from_ptx;
static double started, loaded;

static double now(void) {
  struct timespec time;
  (void)clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

void timings_start(void) {
  const char *setting = getenv("CGPU_TIMINGS");
  is_wanted = setting && *setting && *setting != '0';
  started = now();
}

void timings_note_ptx(void) {
  is_from_ptx = true;
}

void timings_note_loaded(void) {
  loaded = now();
}

void timings_report(void) {
  if (is_wanted && loaded > 0)
    dprintf(STDERR_FILENO, "cgpu-launch: loaded %s in %.2f s, and ran for %.2f s\n",
            is_from_ptx ? "PTX" : "machine code", loaded - started, now() - loaded);
}
