// Covers: fcntl.h sys/stat.h unistd.h mkdtemp realpath utime
// Shared state: the channel.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "scratch.h"

TEST_HELPER void use_files_by_name(struct test *test) {
  struct stat status;
  mode_t mask = umask(027);
  CHECK(close(creat("file", 0666)) == 0 && mkdir("folder", 0777) == 0 && umask(mask) == 027);
  CHECK(stat("folder", &status) == 0 && (status.st_mode & (S_IFMT | 0777)) == (S_IFDIR | 0750));
  CHECK(open("file", O_WRONLY | O_CREAT | O_EXCL, 0600) == -1 && errno_was(EEXIST));
  CHECK(open("file", O_RDONLY | O_DIRECTORY) == -1 && errno_was(ENOTDIR));
  CHECK(access("file", R_OK | W_OK) == 0 && access("file", X_OK) == -1 && errno_was(EACCES));
  CHECK(link("file", "hard") == 0 && symlink("file", "soft") == 0 && truncate("soft", 9) == 0);
  CHECK(chmod("file", 0600) == 0 && chown("file", -1, -1) == 0);
  CHECK(utime("file", &(struct utimbuf){1000, 2000}) == 0 && stat("soft", &status) == 0);
  CHECK(status.st_mode == (S_IFREG | 0600) && status.st_size == 9 && status.st_nlink == 2);
  CHECK(status.st_atime == 1000 && status.st_mtime == 2000);
  CHECK(lstat("soft", &status) == 0 && S_ISLNK(status.st_mode));
  CHECK(open("soft", O_RDONLY | O_NOFOLLOW) == -1 && errno_was(ELOOP));
  char target[4] = "###";
  CHECK(readlink("soft", target, 2) == 2 && same_text(target, "fi#"));
  CHECK(unlink("file") == 0 && unlink("hard") == 0 && unlink("soft") == 0 && rmdir("folder") == 0);
  CHECK(stat("file", &status) == -1 && errno_was(ENOENT));
}

TEST(paths_are_relative_to_the_working_folder) {
  if (!test_has_one_thread(test))
    return;
  char folder[] = "/tmp/cgpu-test-XXXXXX", found[256];
  char *earlier = getcwd(NULL, 0), *real = realpath(mkdtemp(folder), NULL);
  bool is_inside = earlier && real && chdir(folder) == 0;
  CHECK(is_inside && same_text(getcwd(found, sizeof found), real));
  CHECK(!getcwd(found, 2) && errno_was(ERANGE) && !realpath("none", NULL) && errno_was(ENOENT));
  if (is_inside)
    use_files_by_name(test);
  CHECK(is_inside && chdir(earlier) == 0 && rmdir(folder) == 0);
  CHECK(!mkdtemp(found) && errno_was(EINVAL));
  free(earlier);
  free(real);
}

// Too long for a slot, so the threads compete for the buffers of long replies.
TEST(each_thread_gets_its_own_long_reply) {
  enum { LENGTH = 100 };
  char path[] = "/tmp/cgpu-test-XXXXXX";
  char *target = test->stack_memory[0], *found = test->stack_memory[1];
  reference_fill(target, (char)('a' + test->thread % 26), LENGTH);
  target[LENGTH] = '\0';
  CHECK(mkdtemp(path) && rmdir(path) == 0 && symlink(target, path) == 0);
  CHECK(readlink(path, found, LENGTH + 1) == LENGTH && same_bytes(found, target, LENGTH));
  CHECK(unlink(path) == 0);
}
