// What the host knows of a file.
#include "internal/call.h"
#include <sys/stat.h>

CHANNEL_SHARED int status_fetch(enum cgpu_opcode opcode, const char *path, int number,
                                struct stat *status) {
  struct cgpu_status sent = {0};
  if (call_fetch(opcode, &sent, path, number) < 0)
    return -1;
  *status = (struct stat){
      .st_dev = sent.device,
      .st_ino = sent.inode,
      .st_nlink = sent.links,
      .st_mode = sent.mode,
      .st_uid = sent.user,
      .st_gid = sent.group,
      .st_rdev = sent.special_device,
      .st_size = sent.size,
      .st_blksize = sent.block_size,
      .st_blocks = sent.blocks,
      .st_atim = {sent.seconds[0], sent.nanoseconds[0]},
      .st_mtim = {sent.seconds[1], sent.nanoseconds[1]},
      .st_ctim = {sent.seconds[2], sent.nanoseconds[2]},
  };
  return 0;
}

int fstat(int descriptor, struct stat *status) {
  return status_fetch(CGPU_OPCODE_FSTAT, NULL, descriptor, status);
}

int lstat(const char *restrict path, struct stat *restrict status) {
  return status_fetch(CGPU_OPCODE_STAT, path, false, status);
}

int stat(const char *restrict path, struct stat *restrict status) {
  return status_fetch(CGPU_OPCODE_STAT, path, true, status);
}
