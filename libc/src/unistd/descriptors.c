// The calls on a descriptor that the host carries out as they are.
#include "internal/call.h"
#include <fcntl.h>
#include <unistd.h>

int close(int descriptor) {
  return (int)call_with_numbers(CGPU_OPCODE_CLOSE_DESCRIPTOR, descriptor, 0, 0);
}

int dup(int descriptor) {
  return (int)call_with_numbers(CGPU_OPCODE_FCNTL, descriptor, F_DUPFD, 0);
}

int dup2(int descriptor, int copy) {
  return (int)call_with_numbers(CGPU_OPCODE_DUP2, descriptor, copy, 0);
}

int fchown(int descriptor, uid_t user, gid_t group) {
  return (int)call_with_numbers(CGPU_OPCODE_FCHOWN, descriptor, user, group);
}

int fdatasync(int descriptor) {
  return fsync(descriptor);
}

int fsync(int descriptor) {
  return (int)call_with_numbers(CGPU_OPCODE_FSYNC, descriptor, 0, 0);
}

int ftruncate(int descriptor, off_t length) {
  return (int)call_with_numbers(CGPU_OPCODE_FTRUNCATE, descriptor, length, 0);
}

int isatty(int descriptor) {
  return call_with_numbers(CGPU_OPCODE_ISATTY, descriptor, 0, 0) > 0;
}

off_t lseek(int descriptor, off_t offset, int origin) {
  return call_with_numbers(CGPU_OPCODE_LSEEK, descriptor, offset, origin);
}
