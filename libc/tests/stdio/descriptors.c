// Covers: fcntl.h sys/stat.h unistd.h dprintf fdopen fileno mkstemp vdprintf
// Shared state: the channel and its descriptors.
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef TEST_ON_GLIBC
#include <threads.h> // C17 has call_once there.
#endif

#include "scratch.h"

// Of an empty file that has no name.
TEST_HELPER int scratch_descriptor(void) {
  char path[] = "/tmp/cgpu-test-XXXXXX";
  int descriptor = mkstemp(path);
  return unlink(path) == 0 ? descriptor : -1;
}

TEST(a_descriptor_reads_writes_and_seeks) {
  int own = scratch_descriptor();
  char bytes[8];
  CHECK(write(own, "abcdef", 6) == 6 && pwrite(own, "X", 1, 1) == 1 && read(own, bytes, 8) == 0);
  CHECK(lseek(own, -2, SEEK_CUR) == 4 && pread(own, bytes, 3, 0) == 3);
  CHECK(read(own, bytes + 3, 5) == 2 && same_bytes(bytes, "aXcef", 5));
  CHECK(pread(own, bytes, 1, -1) == -1 && errno_was(EINVAL));
  CHECK(close(own) == 0 && close(-1) == -1 && errno_was(EBADF));
}

// A block is longer than one reply. It begins and ends with its number, and is zeros between.
enum { SHARED_BLOCKS = 4, SHARED_BLOCK_SIZE = 17000 };
static int shared_descriptor;

static void write_shared_blocks(void) {
  shared_descriptor = scratch_descriptor();
  for (char number = 1; number <= (char)SHARED_BLOCKS; number++) {
    pwrite(shared_descriptor, &number, 1, (number - 1L) * SHARED_BLOCK_SIZE);
    pwrite(shared_descriptor, &number, 1, (long)number * SHARED_BLOCK_SIZE - 1);
  }
}

TEST(threads_that_share_a_descriptor_read_whole_blocks) {
  static once_flag written = ONCE_FLAG_INIT;
  static _Alignas(8) char blocks[SHARED_BLOCKS][SHARED_BLOCK_SIZE];
  call_once(&written, write_shared_blocks);
  CHECK(shared_descriptor >= 0);
  // The readers of a crowd are in different warps.
  unsigned long apart = (test->thread_count + SHARED_BLOCKS - 1) / SHARED_BLOCKS;
  if (test->thread % apart != 0 || test->thread / apart >= SHARED_BLOCKS)
    return;
  char *block = blocks[test->thread / apart];
  CHECK(read(shared_descriptor, block, SHARED_BLOCK_SIZE) == SHARED_BLOCK_SIZE);
  CHECK(block[0] != 0 && block[0] == block[SHARED_BLOCK_SIZE - 1]);
}

TEST(copies_of_a_descriptor_share_its_position_and_flags) {
  if (!test_has_one_thread(test))
    return;
  int own = scratch_descriptor(), copy = dup(own), far = fcntl(own, F_DUPFD_CLOEXEC, 100);
  CHECK(copy > own && far == 100 && fcntl(far, F_GETFD) == FD_CLOEXEC);
  CHECK(write(copy, "abc", 3) == 3 && lseek(far, 0, SEEK_CUR) == 3);
  CHECK(fcntl(own, F_SETFL, O_APPEND) == 0);
  CHECK((fcntl(copy, F_GETFL) & (O_ACCMODE | O_APPEND)) == (O_RDWR | O_APPEND));
  CHECK(close(copy) == 0 && write(copy, "", 1) == -1 && errno_was(EBADF));
  CHECK(open("/dev/null", O_RDONLY) == copy && !isatty(copy) && errno_was(ENOTTY));
  CHECK(dup2(copy, far) == far && write(far, "", 1) == -1 && errno_was(EBADF));

  struct stat status = {0};
  CHECK(ftruncate(own, 2) == 0 && fchmod(own, 0640) == 0 && fchown(own, -1, -1) == 0);
  CHECK(fsync(own) == 0 && fdatasync(own) == 0 && fstat(own, &status) == 0);
  CHECK(status.st_size == 2 && status.st_mode == (S_IFREG | 0640) && status.st_nlink == 0);
  CHECK(close(own) == 0 && close(copy) == 0 && close(far) == 0);
}

TEST_HELPER int print_to_descriptor(int descriptor, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vdprintf(descriptor, format, arguments);
  va_end(arguments);
  return length;
}

TEST(a_stream_and_its_descriptor_are_one_file) {
  if (!test_has_one_thread(test))
    return;
  int own = scratch_descriptor();
  FILE *file = fdopen(own, "r+");
  char bytes[8];
  CHECK(fileno(file) == own && fileno(stderr) == STDERR_FILENO && dprintf(own, "%d", 12) == 2);
  CHECK(fputs("ab", file) >= 0 && fflush(file) == 0 && print_to_descriptor(own, "%c", '!') == 1);
  CHECK(pread(own, bytes, 8, 0) == 5 && same_bytes(bytes, "12ab!", 5));
  CHECK(fclose(file) == 0 && dprintf(own, "a") < 0 && errno_was(EBADF));
  CHECK(!fdopen(own, "r") && errno_was(EBADF));

  struct scratch scratch;
  own = fileno(scratch_open(&scratch, "ab", "a"));
  CHECK(write(own, "c", 1) == 1 && scratch_close(&scratch, "abc") && close(own) == -1);
}

TEST(stdout_follows_its_descriptor) {
  if (!test_has_one_thread(test))
    return;
  struct scratch scratch;
  int kept = dup(STDOUT_FILENO), own = fileno(scratch_open(&scratch, "", "w"));
  bool moved = dup2(own, STDOUT_FILENO) == STDOUT_FILENO && puts("one") >= 0;
  moved &= write(STDOUT_FILENO, "two", 3) == 3 && dup2(kept, STDOUT_FILENO) == STDOUT_FILENO;
  CHECK(moved && close(kept) == 0 && scratch_close(&scratch, "one\ntwo"));
}
