// Covers: stdio.h
// Shared state: the channel and its streams.
#include <stdlib.h>
#include <unistd.h>

#include "scratch.h"

TEST(a_position_can_be_kept_and_restored) {
  if (!test_has_one_thread(test))
    return;
  FILE *file = tmpfile();
  fpos_t position;
  CHECK(fputs("abc", file) >= 0 && putc_unlocked('d', file) == 'd' && ftello(file) == 4);
  CHECK(fseeko(file, -3, SEEK_END) == 0 && getc_unlocked(file) == 'b');
  CHECK(fgetpos(file, &position) == 0 && fseeko(file, 1L << 33, SEEK_SET) == 0);
  CHECK(ftello(file) == 1L << 33 && fgetc(file) == EOF && fsetpos(file, &position) == 0);
  CHECK(!feof(file) && fgetc(file) == 'c');
  rewind(file);
  CHECK(fgetc(file) == 'a' && fclose(file) == 0);
  CHECK(ungetc('x', stdin) == 'x' && getchar_unlocked() == 'x');
  test_expect_line(1, "@");
  CHECK(putchar_unlocked('@') == '@' && putchar_unlocked('\n') == '\n');
}

TEST(a_stream_can_be_reopened_and_unbuffered) {
  if (!test_has_one_thread(test))
    return;
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "ab", "r");
  char bytes[8];
  CHECK(fgetc(file) == 'a' && freopen(scratch.path, "a+", file) == file);
  setbuf(file, NULL);
  CHECK(fputc('c', file) == 'c' && pread(fileno(file), bytes, 8, 0) == 3);
  CHECK(freopen(NULL, "a+", file) == file && setvbuf(file, NULL, _IOLBF, BUFSIZ) == 0);
  CHECK(fputc('d', file) == 'd' && pread(fileno(file), bytes, 8, 0) == 3);
  CHECK(fputc('\n', file) == '\n' && pread(fileno(file), bytes, 8, 0) == 5);
  CHECK(setvbuf(file, NULL, 9, 0) != 0 && scratch_close(&scratch, "abcd\n"));
}

TEST(perror_writes_to_stderr_wherever_that_leads) {
  if (!test_has_one_thread(test))
    return;
  struct scratch scratch;
  scratch_open(&scratch, "", "r");
  int kept = dup(STDERR_FILENO);
  CHECK(freopen(scratch.path, "w", stderr) == stderr);
  errno = EBADF;
  perror("label");
  errno = EIO;
  perror("");
  CHECK(fflush(stderr) == 0 && dup2(kept, STDERR_FILENO) == STDERR_FILENO && close(kept) == 0);
  CHECK(scratch_close(&scratch, "label: Bad file descriptor\nInput/output error\n"));
}

TEST(getline_grows_its_buffer) {
  if (!test_has_one_thread(test))
    return;
  FILE *file = tmpfile();
  char *line = NULL;
  size_t size = 0;
  CHECK(fprintf(file, "a:%300d\n%c:end", 7, 0) == 308 && fseek(file, 0, SEEK_SET) == 0);
  CHECK(getdelim(&line, &size, ':', file) == 2 && same_text(line, "a:"));
  CHECK(getline(&line, &size, file) == 301 && size > 301 && same_text(line + 298, " 7\n"));
  CHECK(getdelim(&line, &size, ':', file) == 2 && same_bytes(line, "\0:", 3) && !feof(file));
  CHECK(getline(&line, &size, file) == 3);
  CHECK(getline(&line, &size, file) == -1 && feof(file));
  // NOLINTNEXTLINE(clang-analyzer-unix.API): that mistake is the subject.
  CHECK(getline(NULL, &size, file) == -1 && errno_was(EINVAL) && fclose(file) == 0);
  free(line);
}

TEST(fmemopen_keeps_within_its_buffer) {
  if (!test_has_one_thread(test))
    return;
  char buffer[8] = "ab\0####";
  FILE *file = fmemopen(buffer, 6, "a+");
  CHECK(fputs("c", file) >= 0 && fflush(file) == 0 && same_bytes(buffer, "abc\0###", 8));
  CHECK(fseek(file, 1, SEEK_SET) == 0 && fgetc(file) == 'b' && fseek(file, 7, SEEK_SET) == -1);
  CHECK(fileno(file) == -1 && errno_was(EBADF) && fclose(file) == 0);
  file = fmemopen(buffer, 4, "w");
  CHECK(fputs("123456", file) >= 0 && fclose(file) == EOF);
  CHECK(same_bytes(buffer, "123\0###", 8) && !fmemopen(buffer, 4, "z") && errno_was(EINVAL));
}

TEST(open_memstream_publishes_its_text_at_each_flush) {
  char *text = NULL;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  CHECK(fputs("ab", file) >= 0 && fflush(file) == 0 && size == 2 && same_text(text, "ab"));
  CHECK(fputc('a' + (int)test->thread % 26, file) != EOF && fclose(file) == 0);
  CHECK(size == 3 && text[2] == 'a' + (int)test->thread % 26 && text[3] == '\0');
  free(text);
}
