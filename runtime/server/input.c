// Reads for the device, and never waits, so that a silent pipe or terminal holds up only the
// threads that read it.
#include "state.h"
#include <errno.h>
#include <poll.h>
#include <stdio_ext.h>

enum { GLIBC_IN_PUSHED_BACK_BYTES = 0x100 };

// glibc has no function for this, but its own inline getc makes the fields part of its ABI.
static bool has_buffered_input(const FILE *file) {
  return file->_IO_read_ptr < file->_IO_read_end ||
         (file->_flags & GLIBC_IN_PUSHED_BACK_BYTES && file->_IO_save_base < file->_IO_save_end);
}

static bool can_refill(FILE *file) {
  return feof(file) || !__freadable(file) || fileno(file) < 0 ||
         poll(&(struct pollfd){.fd = fileno(file), .events = POLLIN}, 1, 0) != 0;
}

void __cgpu_read(FILE *file, struct cgpu_read read, struct cgpu_request *request) {
  // A thread of the host program may be waiting for the same input.
  if (ftrylockfile(file) != 0)
    return;
  size_t length = 0;
  while (length < read.limit && length < request->room_size) {
    if (!has_buffered_input(file) &&
        ((length > 0 && read.mode == CGPU_READ_BUFFERED) || !can_refill(file)))
      break;
    int byte = getc_unlocked(file);
    if (byte == EOF) {
      request->reply.value = true;
      request->reply.error = feof(file) ? 0 : (uint16_t)errno;
      break;
    }
    request->room[length++] = (unsigned char)byte;
    if (byte == '\n' && read.mode == CGPU_READ_LINE)
      break;
  }
  request->reply.length = (uint16_t)length;
  funlockfile(file);
}

// glibc takes back any number of bytes.
int __cgpu_unread(FILE *file, const char *bytes, size_t length) {
  if (!__freadable(file)) {
    errno = EBADF;
    return -1;
  }
  while (length > 0)
    if (ungetc((unsigned char)bytes[--length], file) == EOF)
      return -1;
  return 0;
}
