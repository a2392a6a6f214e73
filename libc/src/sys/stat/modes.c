// The calls with permissions that the host carries out as they are.
#include "internal/call.h"
#include <sys/stat.h>

int chmod(const char *path, mode_t mode) {
  return (int)call_on_path(CGPU_OPCODE_CHMOD, path, mode, 0, 0);
}

int fchmod(int descriptor, mode_t mode) {
  return (int)call_with_numbers(CGPU_OPCODE_FCHMOD, descriptor, mode, 0);
}

int mkdir(const char *path, mode_t mode) {
  return (int)call_on_path(CGPU_OPCODE_MKDIR, path, mode, 0, 0);
}

mode_t umask(mode_t mask) {
  return (mode_t)call_with_numbers(CGPU_OPCODE_UMASK, mask, 0, 0);
}
