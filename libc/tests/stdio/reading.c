// Covers: fgetc getc fgets ungetc fscanf vfscanf
// Shared state: the channel and its streams.
#include <stdarg.h>

#include "scratch.h"

TEST(fgetc_reads_every_byte_value_and_then_the_end) {
  static const char text[] = "\xff\x01\x02 and more than seven bytes";
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, text, "r");
  for (const char *next = text; *next != '\0'; next++)
    CHECK(fgetc(file) == (unsigned char)*next);
  CHECK(!feof(file) && getc(file) == EOF && feof(file));
  CHECK(scratch_close(&scratch, text));

  file = fopen("/dev/zero", "r");
  for (int index = 0; file && index < 10; index++)
    CHECK(fgetc(file) == 0);
  CHECK(file && fclose(file) == 0);
}

TEST(fgetc_leaves_the_position_right_for_other_calls) {
  static const char text[] = "abcdefghijklmnop 42 rest";
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, text, "r");
  char bytes[4] = "";
  CHECK(fgetc(file) == 'a' && ftell(file) == 1);
  CHECK(fgetc(file) == 'b' && fread(bytes, 1, 2, file) == 2 && same_text(bytes, "cd"));
  CHECK(fgetc(file) == 'e' && fgets(bytes, 4, file) && same_text(bytes, "fgh"));
  CHECK(fgetc(file) == 'i' && fseek(file, 2, SEEK_CUR) == 0 && fgetc(file) == 'l');
  CHECK(fscanf(file, "%3s", bytes) == 1 && same_text(bytes, "mno") && fgetc(file) == 'p');
  CHECK(scratch_close(&scratch, text));
}

TEST(a_write_after_fgetc_lands_after_the_byte_that_was_read) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "abcdefghijklmnop", "r+");
  CHECK(fgetc(file) == 'a' && fputc('X', file) == 'X' && ftell(file) == 2);
  CHECK(fflush(file) == 0 && fgetc(file) == 'c' && fprintf(file, "%d", 42) == 2);
  CHECK(scratch_close(&scratch, "aXc42fghijklmnop"));
}

TEST(ungetc_pushes_a_byte_back) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "abc", "r");
  CHECK(fgetc(file) == 'a' && ungetc('X', file) == 'X' && ftell(file) == 0);
  CHECK(ungetc(EOF, file) == EOF && fgetc(file) == 'X' && fgetc(file) == 'b');
  CHECK(ungetc('Y', file) == 'Y' && fseek(file, 0, SEEK_END) == 0 && fgetc(file) == EOF);
  CHECK(ungetc('Z', file) == 'Z' && !feof(file) && fgetc(file) == 'Z' && fgetc(file) == EOF);
  CHECK(scratch_close(&scratch, "abc"));
}

TEST(fgets_stops_at_a_newline_the_size_or_the_end) {
  static const char text[] = "one\n\nlonger\nlast";
  static const char *const lines[] = {"one\n", "\n", "longe", "r\n", "last"};
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, text, "r");
  char line[6];
  CHECK(fgets(line, 1, file) == line && line[0] == '\0');
  for (size_t index = 0; index < sizeof lines / sizeof *lines; index++)
    CHECK(fgets(line, sizeof line, file) == line && same_text(line, lines[index]));
  CHECK(!fgets(line, sizeof line, file) && same_text(line, "last") && feof(file));
  CHECK(scratch_close(&scratch, text));
}

TEST_HELPER int scan_file(FILE *file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int assigned = vfscanf(file, format, arguments);
  va_end(arguments);
  return assigned;
}

TEST(fscanf_takes_only_what_it_matches) {
  static const char text[] = "-12 0.5000000000000000000000000000000000000000000000000000000001x 7";
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, text, "r");
  int number = 0;
  double real = 0;
  CHECK(fscanf(file, "%d%lf", &number, &real) == 2 && number == -12 && real == 0.5);
  CHECK(fscanf(file, "%d", &number) == 0 && fgetc(file) == 'x');
  CHECK(scan_file(file, "%d", &number) == 1 && number == 7 && feof(file));
  CHECK(fscanf(file, "%d", &number) == EOF);
  CHECK(scratch_close(&scratch, text));
}

// No thread waits for another: the first to open a stream shares it, and the last to end closes it.
TEST(threads_that_share_a_stream_each_read_whole_records) {
  static FILE *shared;
  static unsigned finished, seen[2 * TEST_MAX_THREADS];
  FILE *file = __atomic_load_n(&shared, __ATOMIC_RELAXED);
  if (!file) {
    struct scratch scratch;
    FILE *own = scratch_open(&scratch, "", "w+");
    for (unsigned long record = 0; record < 2 * test->thread_count; record += 2)
      fprintf(own, "%60lu\n%60lu\n", record, record + 1);
    CHECK(remove(scratch.path) == 0 && fseek(own, 0, SEEK_SET) == 0);
    if (__atomic_compare_exchange_n(&shared, &file, own, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      file = own;
    else
      fclose(own);
  }
  char line[64] = "";
  unsigned records[2] = {0, 0};
  CHECK(fscanf(file, "%u%*c", &records[0]) == 1);
  CHECK(fgets(line, sizeof line, file) && line[60] == '\n' && sscanf(line, "%u", &records[1]) == 1);
  for (int index = 0; index < 2; index++)
    CHECK(records[index] < 2 * test->thread_count &&
          __atomic_fetch_add(&seen[records[index]], 1, __ATOMIC_RELAXED) == 0);
  if (__atomic_add_fetch(&finished, 1, __ATOMIC_RELAXED) == test->thread_count) {
    CHECK(fgetc(file) == EOF);
    CHECK(fclose(file) == 0);
  }
}

// The first thread reads, and the writes of the others fail. None waits for another.
TEST(writes_from_other_threads_leave_the_bytes_of_a_reader_in_order) {
  enum { LENGTH = 2000 };
  static FILE *shared;
  static unsigned finished;
  struct scratch scratch;
  FILE *file = __atomic_load_n(&shared, __ATOMIC_RELAXED);
  if (!file) {
    FILE *own = scratch_open(&scratch, "", "w");
    for (int index = 0; index < LENGTH; index += 10)
      fputs("0123456789", own);
    CHECK(fclose(own) == 0 && (own = fopen(scratch.path, "r")) && remove(scratch.path) == 0);
    if (__atomic_compare_exchange_n(&shared, &file, own, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      file = own;
    else
      fclose(own);
  }
  for (int index = 0; index < LENGTH; index += test->thread == 0 ? 1 : (int)test->thread_count)
    CHECK(test->thread == 0 ? fgetc(file) == '0' + index % 10 : fputc('x', file) == EOF);
  if (__atomic_add_fetch(&finished, 1, __ATOMIC_RELAXED) == test->thread_count)
    CHECK(fclose(file) == 0);
}

// Threads close streams while others open theirs in the same places of the table.
TEST(a_new_stream_keeps_the_bytes_that_it_read_ahead) {
  struct scratch scratch;
  scratch_open(&scratch, "abc", "r");
  for (int round = 0; round < 40; round++) {
    FILE *file = fopen(scratch.path, "r");
    CHECK(file && fgetc(file) == 'a' && ftell(scratch.file) == 0 && fgetc(file) == 'b');
    CHECK(file && fclose(file) == 0);
  }
  CHECK(scratch_close(&scratch, "abc"));
}
