// The server of cgpu's host services: a thread that carries out a GPU's printf, files and
// exit. Any number of servers may run at once, each for one image on one GPU.
#ifndef CGPU_SERVER_H
#define CGPU_SERVER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cgpu_server;

// How many bytes a channel takes.
size_t cgpu_server_channel_size(void);

// Prepares `channel` and serves it from a new thread. The channel is host memory, aligned to 128
// bytes, that the GPU can reach while a kernel runs. Hand its device address to cgpu_attach next.
// Returns NULL and sets errno on failure.
//
// When the device calls exit, the server flushes all output and calls `end_process` in its own
// thread. That must not stop the server, and must end the process or have another thread
// do so. NULL stands for _exit: a vendor's exit handlers would wait for the kernel for ever.
struct cgpu_server *cgpu_server_start(void *channel, void (*end_process)(int status));

// Waits until everything that device calls have finished sending is written, to stdout and to
// files. Kernels may be running, or may have died. Returns as cgpu_server_error does, or else the
// error of a file that could not be written.
int cgpu_server_flush(struct cgpu_server *server);

// The first thing that went wrong, as an errno value, or 0: EPROTONOSUPPORT if a device side of
// another version tried to attach, EPROTO for a malformed message, ENOMEM, or the error of a write
// to stdout. The server goes on serving.
int cgpu_server_error(const struct cgpu_server *server);

// Flushes, closes the device's files and ends the thread. The server can still be asked for its
// error. A device that is to run more kernels must first detach, with cgpu_attach(NULL).
void cgpu_server_stop(struct cgpu_server *server);

// Frees a server that was stopped. The channel remains the caller's.
void cgpu_server_free(struct cgpu_server *server);

#ifdef __cplusplus
}
#endif

#endif
