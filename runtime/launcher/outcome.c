#include "outcome.h"
#include "timings.h"
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#endif

// How long after the timeout a reader of stdout that has stalled can still hold up the end.
enum { GRACE_SECONDS = 3 };

enum { LONGEST_MESSAGE = 8192 };

static bool names_variables;
static struct cgpu_server *running_server;
static double timeout_seconds;
static atomic_bool is_supervised;
static atomic_int caught_signal;
static atomic_int exit_status = -1;
static struct {
  enum status status;
  const char *message;
} signal_reports[NSIG];

static _Noreturn void wait_for_the_end(void) {
  for (;;)
    pause();
}

// Only the first thread to call this returns.
static void deliver_output(void) {
  static atomic_flag ending = ATOMIC_FLAG_INIT;
  if (atomic_flag_test_and_set(&ending))
    wait_for_the_end();
  if (running_server)
    cgpu_server_stop(running_server);
  timings_report();
  // Leaves the rest of a file on stdin for the next program.
  (void)fflush(stdin);
}

void name_variables_in_messages(void) {
  names_variables = true;
}

// Copies a message, with CGPU_STACK for --stack if that is what the user can set.
static void reword(const char *message, char *out, size_t size) {
  static const char *const settings[][2] = {{"--threads", "CGPU_THREADS"},
                                            {"--blocks", "CGPU_BLOCKS"},
                                            {"--timeout", "CGPU_TIMEOUT"},
                                            {"--stack", "CGPU_STACK"}};
  const size_t count = names_variables ? sizeof settings / sizeof *settings : 0;
  for (const char *end = out + size - sizeof "CGPU_THREADS"; *message && out < end;) {
    size_t index = 0;
    while (index < count && strncmp(message, settings[index][0], strlen(settings[index][0])) != 0)
      index++;
    if (index < count) {
      message += strlen(settings[index][0]);
      out = stpcpy(out, settings[index][1]);
    } else {
      *out++ = *message++;
    }
  }
  *out = 0;
}

// The process always leaves by _exit: a vendor's exit handlers would wait for a kernel that spins.
static _Noreturn void exit_with_message(enum status status, const char *message) {
  char reworded[LONGEST_MESSAGE];
  reword(message, reworded, sizeof reworded);
  dprintf(STDERR_FILENO, "cgpu-launch: %s\n", reworded);
  _exit(status);
}

void finish(int status) {
  deliver_output();
  int error = cgpu_server_error(running_server);
  if (error == 0)
    _exit(status);
  if (error == EPIPE)
    _exit(STATUS_BROKEN_PIPE);
  if (error == EPROTO)
    exit_with_message(STATUS_ERROR, "the program sent a malformed message to the host; "
                                    "look for a write through a stray pointer");
  char message[256];
  (void)snprintf(message, sizeof message,
                 "cannot deliver the program's output: %s; check where stdout leads",
                 strerror(error));
  exit_with_message(STATUS_ERROR, message);
}

void fail(enum status status, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  deliver_output();
  exit_with_message(status, message);
}

static void sleep_for(double seconds) {
  struct timespec left = {.tv_sec = (time_t)seconds};
  left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
  while (nanosleep(&left, &left) != 0 && errno == EINTR) {
  }
}

void note_exit(int status) {
  exit_status = status & 0xff;
}

// `main` has more to say about a program of another version.
static bool server_has_failed(void) {
  int error = cgpu_server_error(running_server);
  return error != 0 && error != EPROTONOSUPPORT;
}

static void *watch_for_trouble(void *unused) {
  (void)unused;
  while (!caught_signal && exit_status < 0 && !server_has_failed())
    sleep_for(0.01);
  if (exit_status >= 0)
    finish(exit_status);
  int number = caught_signal;
  if (number)
    fail(signal_reports[number].status, "%s", signal_reports[number].message);
  finish(STATUS_ERROR);
}

static void *enforce_timeout(void *unused) {
  (void)unused;
  sleep_for(timeout_seconds);
  fail(STATUS_TIMEOUT,
       "the program timed out after %g s; look for an endless loop, or raise --timeout",
       timeout_seconds);
}

static void *enforce_grace(void *unused) {
  (void)unused;
  sleep_for(timeout_seconds + GRACE_SECONDS);
  exit_with_message(STATUS_TIMEOUT, "the program timed out with output that nothing reads; "
                                    "read its stdout, or raise --timeout");
}

static void start_thread(void *(*body)(void *)) {
  pthread_t thread;
  int error = pthread_create(&thread, NULL, body, NULL);
  if (error)
    fail(STATUS_ERROR, "cannot start a thread: %s; raise `ulimit -u`", strerror(error));
  pthread_detach(thread);
}

void supervise(struct cgpu_server *server, double timeout) {
  running_server = server;
  timeout_seconds = timeout;
#if __has_feature(address_sanitizer)
  __sanitizer_set_death_callback(deliver_output);
#endif
  start_thread(watch_for_trouble);
  is_supervised = true;
  if (timeout > 0) {
    start_thread(enforce_timeout);
    start_thread(enforce_grace);
  }
}

// Little is safe in a handler, so it leaves the rest to watch_for_trouble.
static void note_signal(int number) {
  if (!is_supervised) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    return;
  }
  int none = 0;
  atomic_compare_exchange_strong(&caught_signal, &none, number);
  wait_for_the_end();
}

void report_signal(int signal_number, enum status status, const char *message) {
  signal_reports[signal_number].status = status;
  signal_reports[signal_number].message = message;
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_ONSTACK};
  sigaction(signal_number, &action, NULL);
}

void *allocate(size_t size) {
  void *memory = calloc(1, size ? size : 1);
  if (!memory)
    fail(STATUS_ERROR, "cannot allocate %zu bytes; free some memory", size);
  return memory;
}
