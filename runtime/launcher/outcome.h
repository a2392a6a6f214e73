// How a launch ends. Every way out delivers the program's output first.
#ifndef CGPU_LAUNCHER_OUTCOME_H
#define CGPU_LAUNCHER_OUTCOME_H

#include "../server/cgpu_server.h"
#include <stddef.h>

enum status {
  STATUS_TIMEOUT = 124,
  STATUS_CANNOT_RUN = 125, // Nothing on this machine can run the image.
  STATUS_ERROR = 126,
  STATUS_TRAP = 134,
  STATUS_FAULT = 139,
  STATUS_BROKEN_PIPE = 141,
};

// Ends the process with the program's own status.
_Noreturn void finish(int status);

// Ends the process with a message of the form "cause; cure". Any thread may call it.
_Noreturn void fail(enum status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// For the server to call when the program has called exit.
void note_exit(int status);

// Starts a thread that ends the process when `timeout` seconds (unless 0) have passed, when
// `server` has an error, after note_exit, or when a signal that was given to report_signal arrives.
void supervise(struct cgpu_server *server, double timeout);

// Makes `signal_number` end the launch with `status` and `message`.
void report_signal(int signal_number, enum status status, const char *message);

// Zeroed memory that lasts until the process ends.
void *allocate(size_t size);

// From now on, a message names the variable of each setting in place of its option.
void name_variables_in_messages(void);

#endif
