// Covers: fopen fclose fflush fread fwrite fseek ftell feof ferror clearerr remove rename fputs
// Shared state: the channel and its streams.
#include "scratch.h"

TEST_HELPER bool opening_fails(const char *path, const char *mode, int error) {
  FILE *file = fopen(path, mode);
  if (!file)
    return errno_was(error);
  fclose(file);
  return false;
}

TEST(files_report_why_they_cannot_be_opened) {
  struct scratch scratch;
  scratch_open(&scratch, "kept", "r");
  CHECK(opening_fails(scratch.path, "wx", EEXIST));
  CHECK(opening_fails(scratch.path, "q", EINVAL));
  CHECK(opening_fails("/", "w", EISDIR));
  CHECK(scratch_close(&scratch, "kept"));
  CHECK(opening_fails(scratch.path, "r", ENOENT));
  CHECK(remove(scratch.path) == -1 && errno_was(ENOENT));
}

TEST(files_give_short_reads_at_their_end) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "0123456789", "r");
  char bytes[16] = "...............";
  CHECK(fread(bytes, 0, 4, file) == 0 && fread(bytes, 4, 0, file) == 0);
  CHECK(fread(bytes, 5, 2, file) == 2 && !feof(file));
  CHECK(fseek(file, 1, SEEK_SET) == 0 && fread(bytes + 1, 4, 3, file) == 2);
  CHECK(same_text(bytes, "0123456789.....") && feof(file) && !ferror(file));
  clearerr(file);
  CHECK(!feof(file) && ftell(file) == 10);
  CHECK(scratch_close(&scratch, "0123456789"));
}

TEST(files_seek_overwrite_and_append) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "0123456789", "r+");
  CHECK(fseek(file, -3, SEEK_END) == 0 && fwrite("abcd", 2, 2, file) == 2 && ftell(file) == 11);
  CHECK(fseek(file, -9, SEEK_CUR) == 0 && fputs("X", file) >= 0);
  CHECK(fseek(file, -1, SEEK_SET) == -1 && errno_was(EINVAL));
  CHECK(fseek(file, 5L << 32, SEEK_SET) == 0 && ftell(file) == 5L << 32);
  CHECK(scratch_close(&scratch, "01X3456abcd"));

  file = scratch_open(&scratch, "old", "a");
  CHECK(fseek(file, 0, SEEK_SET) == 0 && fputs(" new", file) >= 0);
  CHECK(scratch_close(&scratch, "old new"));
}

TEST(files_refuse_the_wrong_direction) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "text", "r");
  CHECK(fwrite("x", 1, 1, file) == 0 && errno_was(EBADF) && ferror(file));
  CHECK(fprintf(file, "%d", 1) < 0 && errno_was(EBADF));
  clearerr(file);
  CHECK(!ferror(file) && scratch_close(&scratch, "text"));

  file = scratch_open(&scratch, "text", "w");
  char byte;
  CHECK(fread(&byte, 1, 1, file) == 0 && errno_was(EBADF) && ferror(file) && !feof(file));
  CHECK(scratch_close(&scratch, ""));
}

TEST(files_report_a_full_disk) {
  if (!test_has_one_thread(test))
    return;
  FILE *file = fopen("/dev/full", "w");
  CHECK(file);
  if (!file)
    return;
  CHECK(fputs("x", file) >= 0 && fflush(file) == EOF && errno_was(ENOSPC) && ferror(file));
  CHECK(fputs("x", file) >= 0 && fflush(NULL) == EOF && errno_was(ENOSPC));
  CHECK(fputs("x", file) >= 0);
  CHECK(fclose(file) == EOF && errno_was(ENOSPC));
}

TEST(files_can_be_renamed) {
  struct scratch from, to;
  FILE *file = scratch_open(&from, "", "w");
  scratch_open(&to, "replaced", "r");
  CHECK(fputs("moved", file) >= 0 && fflush(file) == 0 && rename(from.path, to.path) == 0);
  CHECK(rename(from.path, to.path) == -1 && errno_was(ENOENT));
  CHECK(scratch_close(&to, "moved"));
  CHECK(fclose(file) == 0);
}

// The sizes lie around those of a slot and of a read buffer.
TEST(files_carry_blocks_of_any_size_and_alignment) {
  static const size_t sizes[] = {1, 7, 16, 95, 96, 97, 193, 16320, 16321, 40000};
  static char written[40008], read[TEST_MAX_THREADS][40008];
  char *own = read[test->thread];
  char *source = test->thread_count == 1 ? written : own + 20000;
  size_t count = test->thread_count == 1 ? sizeof sizes / sizeof *sizes : 7;
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "", "w+");
  for (size_t index = 0; index < count; index++) {
    size_t size = sizes[index];
    char *from = source + index % 2 * 3, *to = own + index % 3;
    for (size_t place = 0; place < size; place++)
      from[place] = (char)random_below(test, 256);
    to[size] = '!';
    test_note(test, "size", (long)size);
    CHECK(fseek(file, 0, SEEK_SET) == 0 && fwrite(from, 1, size, file) == size);
    CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(to, 1, size + 1, file) == size);
    size_t same = 0;
    while (same < size && to[same] == from[same])
      same++;
    CHECK(same == size && to[size] == '!');
  }
  CHECK(fclose(file) == 0 && remove(scratch.path) == 0);
}
