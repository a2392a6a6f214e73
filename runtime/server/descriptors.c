// The table of the device's descriptors, and the requests that act on one.
#include "state.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

void __cgpu_descriptors_begin(struct cgpu_server *server) {
  for (int number = 0; number < CGPU_FIRST_DESCRIPTOR; number++)
    server->descriptors[number] = (struct cgpu_descriptor){.is_open = true, .host = number};
}

static bool is_descriptor_place(int64_t number) {
  return number >= 0 && number < CGPU_DESCRIPTORS;
}

struct cgpu_descriptor *__cgpu_descriptor_find(struct cgpu_server *server, int64_t number) {
  if (is_descriptor_place(number) && server->descriptors[number].is_open)
    return &server->descriptors[number];
  errno = EBADF;
  return NULL;
}

// Makes `number` another descriptor of the file that `host` has open. A stream follows its
// descriptor there.
static int duplicate_into(struct cgpu_server *server, int host, int number) {
  struct cgpu_descriptor *descriptor = &server->descriptors[number];
  int copy = descriptor->is_open || number < CGPU_FIRST_DESCRIPTOR
                 ? dup2(host, descriptor->host)
                 : fcntl(host, F_DUPFD, CGPU_FIRST_DESCRIPTOR);
  if (copy < 0)
    return -1;
  descriptor->is_open = true;
  descriptor->host = copy;
  FILE *file = __cgpu_stream_find(server, descriptor->stream);
  return file && dup2(host, fileno(file)) < 0 ? -1 : number;
}

int __cgpu_descriptor_add(struct cgpu_server *server, int host, int lowest) {
  if (host < 0)
    return -1;
  int number = lowest;
  while (number < CGPU_DESCRIPTORS && server->descriptors[number].is_open)
    number++;
  if (number >= CGPU_FIRST_DESCRIPTOR && number < CGPU_DESCRIPTORS) {
    server->descriptors[number] = (struct cgpu_descriptor){.is_open = true, .host = host};
    return number;
  }
  int result =
      number == CGPU_DESCRIPTORS ? cgpu_fail(EMFILE) : duplicate_into(server, host, number);
  int error = errno;
  if (host != number)
    close(host);
  errno = error;
  return result;
}

int __cgpu_descriptor_close(struct cgpu_server *server, int number) {
  struct cgpu_descriptor *descriptor = &server->descriptors[number];
  descriptor->is_open = false;
  descriptor->stream = 0;
  return number < CGPU_FIRST_DESCRIPTOR ? 0 : close(descriptor->host);
}

void __cgpu_descriptors_close(struct cgpu_server *server) {
  for (int number = 0; number < CGPU_DESCRIPTORS; number++)
    if (server->descriptors[number].is_open)
      __cgpu_descriptor_close(server, number);
}

static bool read_would_wait(int host) {
  if (poll(&(struct pollfd){.fd = host, .events = POLLIN}, 1, 0) != 0)
    return false;
  int flags = fcntl(host, F_GETFL);
  return !(flags & O_NONBLOCK) && (flags & O_ACCMODE) != O_WRONLY;
}

static int64_t read_descriptor(int host, uint64_t limit, int64_t offset,
                               struct cgpu_request *request) {
  size_t size = limit < request->room_size ? limit : request->room_size;
  if (offset == -1 && size > 0 && read_would_wait(host))
    return CGPU_REPLY_AGAIN;
  ssize_t length =
      offset == -1 ? read(host, request->room, size) : pread(host, request->room, size, offset);
  request->reply.length = length > 0 ? (uint16_t)length : 0;
  return length;
}

// Only the commands that take a number, since the host could not follow an address.
static int control_descriptor(struct cgpu_server *server, int host, int64_t command,
                              int64_t argument) {
  switch (command) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    if (!is_descriptor_place(argument))
      return cgpu_fail(EINVAL);
    return __cgpu_descriptor_add(server, fcntl(host, (int)command, CGPU_FIRST_DESCRIPTOR),
                                 (int)argument);
  case F_GETFD:
    return fcntl(host, F_GETFD);
  case F_SETFD:
    return fcntl(host, F_SETFD, (int)(argument & FD_CLOEXEC));
  case F_GETFL: {
    int flags = fcntl(host, F_GETFL);
    return flags < 0 ? -1 : flags & (O_ACCMODE | O_APPEND | O_NONBLOCK | O_SYNC);
  }
  case F_SETFL:
    return fcntl(host, F_SETFL, (int)(argument & (O_APPEND | O_NONBLOCK)));
  default:
    return cgpu_fail(EINVAL);
  }
}

int64_t __cgpu_perform_on_descriptor(struct cgpu_server *server, struct cgpu_request *request,
                                     const struct cgpu_arguments *arguments) {
  struct cgpu_call call = arguments->call;
  const struct cgpu_descriptor *descriptor = __cgpu_descriptor_find(server, call.first);
  if (!descriptor)
    return -1;
  int host = descriptor->host;
  struct stat status;
  switch (request->part.opcode) {
  case CGPU_OPCODE_CLOSE_DESCRIPTOR:
    return __cgpu_descriptor_close(server, (int)call.first);
  case CGPU_OPCODE_PREAD:
    return read_descriptor(host, (uint64_t)call.second, call.third, request);
  case CGPU_OPCODE_PWRITE:
    return call.second == -1 ? write(host, arguments->bytes, arguments->length)
                             : pwrite(host, arguments->bytes, arguments->length, call.second);
  case CGPU_OPCODE_LSEEK:
    return lseek(host, call.second, cgpu_choice(call.third));
  case CGPU_OPCODE_DUP2:
    return is_descriptor_place(call.second) ? duplicate_into(server, host, (int)call.second)
                                            : cgpu_fail(EBADF);
  case CGPU_OPCODE_FCNTL:
    return control_descriptor(server, host, call.second, call.third);
  case CGPU_OPCODE_FSTAT:
    return fstat(host, &status) == 0 ? __cgpu_reply_with_status(request, &status) : -1;
  case CGPU_OPCODE_FTRUNCATE:
    return ftruncate(host, call.second);
  case CGPU_OPCODE_FCHMOD:
    return fchmod(host, (mode_t)call.second & ALLPERMS);
  case CGPU_OPCODE_FCHOWN:
    return fchown(host, (uid_t)call.second, (gid_t)call.third);
  case CGPU_OPCODE_FSYNC:
    return fsync(host);
  default:
    return isatty(host) ? 1 : -1;
  }
}
