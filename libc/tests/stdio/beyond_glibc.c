// Covers: tmpnam
// Not on glibc: it warns of tmpnam, and sets no errno when a buffer takes part of a write.
// Shared state: the channel and its streams.
#include <stdlib.h>
#include <unistd.h>

#include "scratch.h"

TEST(tmpnam_names_a_new_file_each_time) {
  if (!test_has_one_thread(test))
    return;
  char path[L_tmpnam];
  CHECK(tmpnam(path) == path && same_bytes(path, P_tmpdir "/", sizeof P_tmpdir));
  CHECK(access(path, F_OK) == -1 && errno_was(ENOENT) && !same_text(tmpnam(NULL), path));
}

TEST(a_flush_of_every_stream_reaches_memory) {
  if (!test_has_one_thread(test))
    return;
  char buffer[4] = "";
  FILE *file = fmemopen(buffer, sizeof buffer, "w");
  CHECK(fputs("ab", file) >= 0 && fflush(NULL) == 0 && same_text(buffer, "ab"));
  CHECK(fputs("cde", file) >= 0 && fclose(file) == EOF && errno_was(ENOSPC));
}
