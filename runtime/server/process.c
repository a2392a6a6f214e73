// The services that concern the process: its commands, clocks, entropy and end.
#include "state.h"
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio_ext.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Not `system`, which changes how the whole process takes signals, and would pass on this thread's
// mask.
int __cgpu_run_command(const struct cgpu_server *server, const char *command) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  char *const words[] = {"sh", "-c", "--", (char *)command, NULL};
  pid_t child;
  int error =
      posix_spawn(&child, "/bin/sh", NULL, &attributes, words, __cgpu_environment_of(server));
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

int64_t __cgpu_read_resolution(int64_t clock) {
  struct timespec step;
  if (cgpu_choice(clock) < 0)
    return cgpu_fail(EINVAL);
  return clock_getres((clockid_t)clock, &step) == 0 ? step.tv_sec * 1000000000 + step.tv_nsec : -1;
}

int __cgpu_draw_entropy(struct cgpu_request *request, int64_t count) {
  if (count < 0 || count > CGPU_SLOT_BYTES)
    return cgpu_fail(EINVAL);
  if (getentropy(request->room, (size_t)count) != 0)
    return -1;
  request->reply.length = (uint16_t)count;
  return 0;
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
