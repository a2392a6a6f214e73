// The requests that name a file by its path.
#include "state.h"
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

int __cgpu_reply_with_status(struct cgpu_request *request, const struct stat *status) {
  struct cgpu_status sent = {
      .device = status->st_dev,
      .inode = status->st_ino,
      .special_device = status->st_rdev,
      .size = status->st_size,
      .blocks = status->st_blocks,
      .mode = status->st_mode,
      .links = (uint32_t)status->st_nlink,
      .user = status->st_uid,
      .group = status->st_gid,
      .block_size = (uint32_t)status->st_blksize,
  };
  const struct timespec times[] = {status->st_atim, status->st_mtim, status->st_ctim};
  for (int index = 0; index < 3; index++) {
    sent.seconds[index] = times[index].tv_sec;
    sent.nanoseconds[index] = (uint32_t)times[index].tv_nsec;
  }
  __cgpu_reply_with(request, &sent, sizeof sent);
  return 0;
}

// `path` is null after a failure.
static int64_t reply_with_path(struct cgpu_request *request, const char *path, int64_t limit) {
  if (!path)
    return -1;
  size_t size = strlen(path) + 1;
  return size > (uint64_t)limit ? cgpu_fail(ERANGE) : __cgpu_reply_with(request, path, size);
}

int64_t __cgpu_reply_with_directory(struct cgpu_request *request, int64_t limit) {
  char path[PATH_MAX];
  return reply_with_path(request, getcwd(path, sizeof path), limit);
}

static int open_descriptor(struct cgpu_server *server, const char *path, int64_t flags,
                           int64_t mode) {
  const int64_t same = O_ACCMODE | O_CREAT | O_EXCL | O_NOCTTY | O_TRUNC | O_APPEND | O_NONBLOCK |
                       O_SYNC | O_CLOEXEC;
  if (flags & ~(same | CGPU_OPEN_DIRECTORY | CGPU_OPEN_NOFOLLOW))
    return cgpu_fail(EINVAL);
  // Before the file is made or emptied.
  int number = 0;
  while (number < CGPU_DESCRIPTORS && server->descriptors[number].is_open)
    number++;
  if (number == CGPU_DESCRIPTORS)
    return cgpu_fail(EMFILE);
  int own = (int)(flags & same) | (flags & CGPU_OPEN_DIRECTORY ? O_DIRECTORY : 0) |
            (flags & CGPU_OPEN_NOFOLLOW ? O_NOFOLLOW : 0);
  return __cgpu_descriptor_add(server, open(path, own, (mode_t)mode & ALLPERMS), number);
}

int64_t __cgpu_perform_on_path(struct cgpu_server *server, struct cgpu_request *request,
                               const struct cgpu_arguments *arguments) {
  struct cgpu_call call = arguments->call;
  const char *path = arguments->strings[0];
  char found[PATH_MAX];
  struct stat status;
  switch (request->part.opcode) {
  case CGPU_OPCODE_OPEN_DESCRIPTOR:
    return open_descriptor(server, path, call.first, call.second);
  case CGPU_OPCODE_STAT:
    if (fstatat(AT_FDCWD, path, &status, call.first ? 0 : AT_SYMLINK_NOFOLLOW) != 0)
      return -1;
    return __cgpu_reply_with_status(request, &status);
  case CGPU_OPCODE_ACCESS:
    return access(path, cgpu_choice(call.first));
  case CGPU_OPCODE_MKDIR:
    return mkdir(path, (mode_t)call.first & ALLPERMS);
  case CGPU_OPCODE_CHMOD:
    return chmod(path, (mode_t)call.first & ALLPERMS);
  case CGPU_OPCODE_CHOWN:
    return chown(path, (uid_t)call.first, (gid_t)call.second);
  case CGPU_OPCODE_TRUNCATE:
    return truncate(path, call.first);
  case CGPU_OPCODE_UTIME:
    return utime(path, call.first ? &(struct utimbuf){call.second, call.third} : NULL);
  case CGPU_OPCODE_READLINK: {
    size_t limit = (uint64_t)call.first < sizeof found ? (size_t)call.first : sizeof found;
    ssize_t length = readlink(path, found, limit);
    return length < 0 ? -1 : __cgpu_reply_with(request, found, (size_t)length);
  }
  case CGPU_OPCODE_REALPATH:
    return reply_with_path(request, realpath(path, found), call.first);
  case CGPU_OPCODE_UNLINK:
    return unlink(path);
  case CGPU_OPCODE_RMDIR:
    return rmdir(path);
  case CGPU_OPCODE_CHDIR:
    return chdir(path);
  default:
    return (call.first ? symlink : link)(path, arguments->strings[1]);
  }
}
