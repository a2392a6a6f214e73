// The services that concern the process: its environment, commands, clocks and end.
#include "state.h"
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only with _GNU_SOURCE is it.

// A value is copied to the channel once and stays there, so the device's pointer stays valid.
int64_t __cgpu_find_variable(struct cgpu_server *server, const char *name) {
  const char *value = getenv(name);
  if (!value)
    return 0;
  char *values = server->channel->variables;
  size_t size = strlen(value) + 1, used = server->variable_bytes, start = 0;
  while (start + size <= used && memcmp(values + start, value, size) != 0)
    start += strnlen(values + start, used - start) + 1;
  if (start + size > used) {
    if (size > CGPU_VARIABLE_BYTES - used) {
      errno = ENOMEM;
      return -1;
    }
    start = used;
    memcpy(values + start, value, size);
    server->variable_bytes += size;
  }
  return (int64_t)(offsetof(struct cgpu_channel, variables) + start);
}

// Not `system`, which changes how the whole process takes signals, and would pass on this thread's
// mask.
int __cgpu_run_command(const char *command) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  char *const words[] = {"sh", "-c", "--", (char *)command, NULL};
  pid_t child;
  int error = posix_spawn(&child, "/bin/sh", NULL, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  if (error) {
    errno = error;
    return -1;
  }
  int status;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR)
      return -1;
  return status;
}

int64_t __cgpu_read_clock(int clock) {
  struct timespec now;
  if (clock_gettime(clock, &now) != 0)
    return -1;
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

void __cgpu_exit_process(struct cgpu_server *server, int status) {
  __cgpu_streams_flush(server, false);
  // This leaves the rest of a file on stdin for the next program. A thread that holds the lock is
  // waiting for input, and must not hold up the flush of the other streams.
  if (ftrylockfile(stdin) == 0) {
    (void)fflush(stdin);
    funlockfile(stdin);
  }
  __fsetlocking(stdin, FSETLOCKING_BYCALLER);
  (void)fflush(NULL);
  server->has_exited = true;
  if (!server->end_process)
    _exit(status);
  server->end_process(status);
}

// Only the first failure is reported: a million threads may fail in the same way.
void __cgpu_report_failure(struct cgpu_server *server, struct cgpu_failure failure,
                           const char *const *strings) {
  __cgpu_streams_flush(server, false);
  if (server->has_reported_failure)
    return;
  server->has_reported_failure = true;
  (void)fflush(stdout);
  char place[128];
  (void)snprintf(place, sizeof place, "block [%u,%u,%u], thread [%u,%u,%u]", failure.block[0],
                 failure.block[1], failure.block[2], failure.thread[0], failure.thread[1],
                 failure.thread[2]);
  if (strings)
    (void)fprintf(stderr, "%s:%u: %s: %s: Assertion `%s' failed.\n", strings[1], failure.line,
                  strings[2], place, strings[0]);
  else
    (void)fprintf(stderr, "%s: Aborted.\n", place);
  (void)fflush(stderr);
}
