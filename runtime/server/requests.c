// Checks each request against the shape that its opcode must have, and carries it out.
#include "state.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// A message is a structure of `size` bytes and then `strings` strings, or any bytes at all.
static const struct shape {
  unsigned char size, strings;
  bool is_bytes;
} shapes[CGPU_OPCODES] = {
    [CGPU_OPCODE_PUT_LINE] = {.is_bytes = true},
    [CGPU_OPCODE_WRITE] = {.is_bytes = true},
    [CGPU_OPCODE_READ] = {.size = sizeof(struct cgpu_read)},
    [CGPU_OPCODE_UNREAD] = {.is_bytes = true},
    [CGPU_OPCODE_SEEK] = {.size = sizeof(struct cgpu_seek)},
    [CGPU_OPCODE_OPEN] = {.strings = 2},
    [CGPU_OPCODE_REMOVE] = {.strings = 1},
    [CGPU_OPCODE_RENAME] = {.strings = 2},
    [CGPU_OPCODE_VARIABLE] = {.strings = 1},
    [CGPU_OPCODE_COMMAND] = {.strings = 1},
    [CGPU_OPCODE_TIME] = {.size = sizeof(int32_t)},
    [CGPU_OPCODE_EXIT] = {.size = sizeof(int32_t)},
    [CGPU_OPCODE_ABORT] = {.size = sizeof(struct cgpu_failure)},
    [CGPU_OPCODE_ASSERT] = {.size = sizeof(struct cgpu_failure), .strings = 3},
    [CGPU_OPCODE_FREOPEN] = {.strings = 2},
    [CGPU_OPCODE_FDOPEN] = {.strings = 1},
    [CGPU_OPCODE_MEMORY_OPEN] = {.is_bytes = true},
    [CGPU_OPCODE_PWRITE] = {.is_bytes = true},
    [CGPU_OPCODE_LINK] = {.strings = 2},
    [CGPU_OPCODE_SETENV] = {.strings = 2},
    [CGPU_OPCODE_UNSETENV] = {.strings = 1},
};

// A cgpu_call comes first in each of the later messages.
static struct shape shape_of(unsigned opcode) {
  struct shape shape = shapes[opcode];
  if (opcode >= CGPU_OPCODE_FREOPEN)
    shape.size = sizeof(struct cgpu_call);
  if (opcode >= CGPU_OPCODE_OPEN_DESCRIPTOR && opcode < CGPU_OPCODE_LINK)
    shape.strings = 1;
  return shape;
}

static bool unpack(const struct cgpu_request *request, struct cgpu_arguments *arguments) {
  unsigned opcode = request->part.opcode;
  if (opcode == 0 || opcode >= CGPU_OPCODES)
    return false;
  struct shape shape = shape_of(opcode);
  if (request->length < shape.size)
    return false;
  memcpy(arguments, request->bytes, shape.size);
  const char *next = request->bytes + shape.size;
  const char *end = request->bytes + request->length;
  if (shape.is_bytes) {
    arguments->bytes = next;
    arguments->length = (size_t)(end - next);
    return true;
  }
  for (unsigned index = 0; index < shape.strings; index++) {
    const char *terminator = memchr(next, '\0', (size_t)(end - next));
    if (!terminator)
      return false;
    arguments->strings[index] = next;
    next = terminator + 1;
  }
  return next == end && (opcode != CGPU_OPCODE_READ || arguments->read.mode <= CGPU_READ_BUFFERED);
}

int64_t __cgpu_reply_with(struct cgpu_request *request, const void *bytes, size_t length) {
  if (length > request->room_size)
    return CGPU_REPLY_AGAIN;
  memcpy(request->room, bytes, length);
  request->reply.length = (uint16_t)length;
  return (int64_t)length;
}

// The host chooses the buffer. The device's stdout has none to choose: it is written when the
// server has nothing else to do.
static int set_buffering(FILE *file, int64_t mode) {
  if (mode != _IOFBF && mode != _IOLBF && mode != _IONBF)
    return cgpu_fail(EINVAL);
  return file == stdout ? 0 : setvbuf(file, NULL, (int)mode, 0);
}

static int64_t write_to_file(FILE *file, struct cgpu_request *request) {
  size_t written = fwrite(request->bytes, 1, request->length, file);
  if (written < request->length)
    request->reply.error = (uint16_t)errno;
  return (int64_t)written;
}

static int64_t perform_on_stream(struct cgpu_server *server, struct cgpu_request *request,
                                 const struct cgpu_arguments *arguments) {
  FILE *file = __cgpu_stream_find(server, request->part.stream);
  if (!file)
    return -1;
  struct cgpu_memory *memory = server->streams[request->part.stream % CGPU_STREAMS].memory;
  switch (request->part.opcode) {
  case CGPU_OPCODE_WRITE:
    return write_to_file(file, request);
  case CGPU_OPCODE_READ:
    __cgpu_read(file, arguments->read, request);
    return request->reply.value;
  case CGPU_OPCODE_UNREAD:
    return __cgpu_unread(file, request->bytes, request->length);
  case CGPU_OPCODE_SEEK:
    return fseek(file, arguments->seek.offset, cgpu_choice(arguments->seek.origin));
  case CGPU_OPCODE_TELL:
    return ftell(file);
  case CGPU_OPCODE_FLUSH:
    return __cgpu_stream_flush(server, request->part.stream);
  case CGPU_OPCODE_CLOSE:
    return __cgpu_stream_close(server, request->part.stream);
  case CGPU_OPCODE_AT_END:
    return feof(file) != 0;
  case CGPU_OPCODE_HAS_ERROR:
    return ferror(file) || (file == stdout && server->output.error);
  case CGPU_OPCODE_CLEAR:
    clearerr(file);
    return 0;
  case CGPU_OPCODE_FREOPEN:
    return __cgpu_stream_reopen(server, request->part.stream,
                                arguments->call.first ? arguments->strings[0] : NULL,
                                arguments->strings[1]);
  case CGPU_OPCODE_SETVBUF:
    return set_buffering(file, arguments->call.first);
  case CGPU_OPCODE_FILENO:
    return __cgpu_stream_descriptor(server, request->part.stream);
  case CGPU_OPCODE_MEMORY_CHANGES:
    return memory ? __cgpu_memory_changes(memory, request) : cgpu_fail(EBADF);
  case CGPU_OPCODE_MEMORY_READ:
    return memory ? __cgpu_memory_read(memory, arguments->call, request) : cgpu_fail(EBADF);
  default: // A line for another stream than stdout.
    errno = EBADF;
    return -1;
  }
}

static int64_t perform_checked(struct cgpu_server *server, struct cgpu_request *request,
                               const struct cgpu_arguments *arguments) {
  const char *const *strings = arguments->strings;
  switch (request->part.opcode) {
  case CGPU_OPCODE_FLUSH_ALL:
    return __cgpu_streams_flush(server, true);
  case CGPU_OPCODE_OPEN:
    return __cgpu_stream_open(server, strings[0], strings[1]);
  case CGPU_OPCODE_REMOVE:
    return remove(strings[0]);
  case CGPU_OPCODE_RENAME:
    return rename(strings[0], strings[1]);
  case CGPU_OPCODE_VARIABLE:
    return __cgpu_find_variable(server, strings[0]);
  case CGPU_OPCODE_COMMAND:
    return __cgpu_run_command(server, strings[0]);
  case CGPU_OPCODE_TIME:
    return __cgpu_read_clock(arguments->number);
  case CGPU_OPCODE_ELAPSED:
    return __cgpu_read_clock(CLOCK_MONOTONIC) - server->start_time;
  case CGPU_OPCODE_EXIT:
    __cgpu_exit_process(server, arguments->number);
    return 0;
  case CGPU_OPCODE_ABORT:
    __cgpu_report_failure(server, arguments->failure, NULL);
    return 0;
  case CGPU_OPCODE_ASSERT:
    __cgpu_report_failure(server, arguments->failure, strings);
    return 0;
  case CGPU_OPCODE_FDOPEN:
    return __cgpu_stream_of_descriptor(server, arguments->call.first, strings[0]);
  case CGPU_OPCODE_TMPFILE:
    return __cgpu_stream_add(server, tmpfile(), NULL);
  case CGPU_OPCODE_MEMORY_OPEN:
    return __cgpu_memory_open(server, arguments);
  case CGPU_OPCODE_CLOSE_DESCRIPTOR ... CGPU_OPCODE_ISATTY:
    return __cgpu_perform_on_descriptor(server, request, arguments);
  case CGPU_OPCODE_OPEN_DESCRIPTOR ... CGPU_OPCODE_LINK:
    return __cgpu_perform_on_path(server, request, arguments);
  case CGPU_OPCODE_SETENV:
    return __cgpu_set_variable(server, strings[0], strings[1], arguments->call.first != 0);
  case CGPU_OPCODE_UNSETENV:
    return __cgpu_set_variable(server, strings[0], NULL, true);
  case CGPU_OPCODE_CLEARENV:
    return __cgpu_clear_variables(server);
  case CGPU_OPCODE_GETCWD:
    return __cgpu_reply_with_directory(request, arguments->call.first);
  case CGPU_OPCODE_UMASK:
    return umask((mode_t)arguments->call.first & ACCESSPERMS);
  case CGPU_OPCODE_GETPID:
    return getpid();
  case CGPU_OPCODE_GETENTROPY:
    return __cgpu_draw_entropy(request, arguments->call.first);
  case CGPU_OPCODE_CLOCK_GETRES:
    return __cgpu_read_resolution(arguments->call.first);
  default:
    return perform_on_stream(server, request, arguments);
  }
}

static bool ends_program(enum cgpu_opcode opcode) {
  return opcode == CGPU_OPCODE_EXIT || opcode == CGPU_OPCODE_ABORT || opcode == CGPU_OPCODE_ASSERT;
}

void __cgpu_perform(struct cgpu_server *server, struct cgpu_request *request) {
  if (server->is_refusing && !ends_program(request->part.opcode)) {
    request->reply = (struct cgpu_reply){.value = -1, .error = ENOTCONN};
    return;
  }
  bool is_line = request->part.opcode == CGPU_OPCODE_PUT_LINE;
  if (request->part.stream == CGPU_STREAM_OUT &&
      (is_line || request->part.opcode == CGPU_OPCODE_WRITE)) {
    __cgpu_output_add(server, request->bytes, request->length, is_line);
    return;
  }
  struct cgpu_arguments arguments = {.strings = {"", "", ""}};
  if (!unpack(request, &arguments)) {
    cgpu_record_error(server, EPROTO);
    request->reply = (struct cgpu_reply){.value = -1, .error = EPROTO};
    return;
  }
  // Earlier output comes before a message on stderr, a wait for input or a command's own output.
  __cgpu_output_flush(server);
  request->reply.value = perform_checked(server, request, &arguments);
  if (request->reply.value == -1)
    request->reply.error = (uint16_t)errno;
}
