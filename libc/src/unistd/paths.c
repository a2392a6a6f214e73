// The calls on a path that the host carries out as they are.
#include "internal/call.h"
#include <unistd.h>

int access(const char *path, int permissions) {
  return (int)call_on_path(CGPU_OPCODE_ACCESS, path, permissions, 0, 0);
}

int chdir(const char *path) {
  return (int)call_on_path(CGPU_OPCODE_CHDIR, path, 0, 0, 0);
}

int chown(const char *path, uid_t user, gid_t group) {
  return (int)call_on_path(CGPU_OPCODE_CHOWN, path, user, group, 0);
}

int link(const char *target, const char *path) {
  return (int)call_with_strings(CGPU_OPCODE_LINK, target, path, false);
}

ssize_t readlink(const char *restrict path, char *restrict target, size_t limit) {
  return call_fetch(CGPU_OPCODE_READLINK, target, path, (int64_t)limit);
}

int rmdir(const char *path) {
  return (int)call_on_path(CGPU_OPCODE_RMDIR, path, 0, 0, 0);
}

int symlink(const char *target, const char *path) {
  return (int)call_with_strings(CGPU_OPCODE_LINK, target, path, true);
}

int truncate(const char *path, off_t length) {
  return (int)call_on_path(CGPU_OPCODE_TRUNCATE, path, length, 0, 0);
}

int unlink(const char *path) {
  return (int)call_on_path(CGPU_OPCODE_UNLINK, path, 0, 0, 0);
}
