// The device's stdout. Whole messages gather here, and go out under the lock of the host's stdout
// and after what that holds, so neither the host program nor another server can split one.
#include "state.h"
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

// Not fwrite, which loses bytes if the descriptor is non-blocking. After a failure, it discards.
static void write_fully(struct cgpu_server *server, const char *bytes, size_t length) {
  int descriptor = fileno(stdout);
  while (length > 0 && !server->output.error) {
    ssize_t written = write(descriptor, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      server->output.error = errno;
      cgpu_record_error(server, errno);
      __atomic_store_n(&server->channel->output_error, (uint64_t)errno, __ATOMIC_RELEASE);
    }
  }
}

// Writes what has gathered, and then one more message.
static void write_with(struct cgpu_server *server, const char *bytes, size_t length, bool as_line) {
  flockfile(stdout);
  (void)fflush(stdout);
  write_fully(server, server->output.bytes, server->output.length);
  write_fully(server, bytes, length);
  write_fully(server, "\n", as_line);
  funlockfile(stdout);
  server->output.length = 0;
}

void __cgpu_output_flush(struct cgpu_server *server) {
  if (server->output.length > 0)
    write_with(server, "", 0, false);
}

void __cgpu_output_add(struct cgpu_server *server, const char *bytes, size_t length, bool as_line) {
  struct cgpu_output *output = &server->output;
  if (length >= sizeof output->bytes) {
    write_with(server, bytes, length, as_line);
    return;
  }
  if (length >= sizeof output->bytes - output->length)
    __cgpu_output_flush(server);
  memcpy(output->bytes + output->length, bytes, length);
  output->length += length;
  if (as_line)
    output->bytes[output->length++] = '\n';
}
