// Files for tests, under names that no other thread or program has.
#ifndef CGPU_TESTS_STDIO_SCRATCH_H
#define CGPU_TESTS_STDIO_SCRATCH_H

#include <stdio.h>
#include <time.h>

#include "harness/errors.h"
#include "harness/test.h"

struct scratch {
  char path[64];
  FILE *file;
};

// Makes a file that holds `text`, and opens it in `mode`.
TEST_HELPER FILE *scratch_open(struct scratch *scratch, const char *text, const char *mode) {
  do {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(scratch->path, sizeof scratch->path, "/tmp/cgpu-test-%lx-%lx-%lu", now.tv_sec,
             now.tv_nsec, cgpu_thread_index());
    scratch->file = fopen(scratch->path, "wx");
  } while (!scratch->file && errno == EEXIST);
  if (scratch->file) {
    bool written = fputs(text, scratch->file) >= 0;
    scratch->file = fclose(scratch->file) == 0 && written ? fopen(scratch->path, mode) : NULL;
  }
  if (!scratch->file) {
    puts("cannot make a file in /tmp");
    __builtin_trap();
  }
  return scratch->file;
}

// Closes and removes the file, and returns whether it held `text`.
TEST_HELPER bool scratch_close(struct scratch *scratch, const char *text) {
  bool closed = fclose(scratch->file) == 0;
  FILE *file = fopen(scratch->path, "r");
  if (!file)
    return false;
  char content[128];
  content[fread(content, 1, sizeof content - 1, file)] = '\0';
  closed &= fclose(file) == 0;
  return remove(scratch->path) == 0 && closed && same_text(content, text);
}

#endif
