// Covers: printf vprintf fprintf vfprintf asprintf vasprintf fputc putc putchar stdout stderr stdin
// Shared state: the channel.
#include <stdarg.h>
#include <stdlib.h>

#include "scratch.h"

#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define TEN_FORMATS "%d%d%d%d%d%d%d%d%d%d"

TEST(printf_takes_more_than_32_arguments_and_counts_bytes) {
  if (test->thread == 0)
    test_expect_line(test->thread_count, "1111111111222222222233333333334444444444 2.50 end");
  CHECK(printf(TEN_FORMATS TEN_FORMATS TEN_FORMATS TEN_FORMATS " %.2f %s\n", TEN(1), TEN(2), TEN(3),
               TEN(4), 2.5, "end") == 50);
  CHECK(printf("%s", "") == 0);
}

// The first line asks the orchestrator for the second. Both take many slots.
TEST(printf_keeps_a_long_call_whole) {
  int width = 70 + (int)test->thread * 5;
  CHECK(printf("expect 1 wide %0*lu.\nwide %0*lu.\n", width, test->thread, width, test->thread) ==
        2 * width + 23);
}

// Each call takes a slot, so together they go round the ring more than twice.
TEST(printf_goes_on_when_every_slot_has_been_used) {
  for (unsigned long call = test->thread; call < 70000; call += test->thread_count)
    CHECK(printf("%s", "") == 0);
}

// Passes one list to the function that `way` chooses.
TEST_HELPER int print_list(int way, void *target, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = way == 0   ? vprintf(format, arguments)
               : way == 1 ? vfprintf(target, format, arguments)
                          : vasprintf((char **)target, format, arguments);
  va_end(arguments);
  return length;
}

TEST(calls_on_stdout_arrive_in_order) {
  if (!test_has_one_thread(test))
    return;
  test_expect_line(1, "a1b2c3def");
  CHECK(putchar('a' + 256) == 'a' && print_list(0, NULL, "%d", 1) == 1 && putc('b', stdout) == 'b');
  CHECK(fprintf(stdout, "%d", 2) == 1 && fflush(stdout) == 0 && fputc('c', stdout) == 'c');
  CHECK(print_list(1, stdout, "%d", 3) == 1 && fwrite("de", 1, 2, stdout) == 2 && puts("f") >= 0);
  CHECK(!ferror(stdout) && !ferror(stderr) && fputc('x', stdin) == EOF && errno_was(EBADF));
}

TEST(fprintf_writes_to_a_file) {
  struct scratch scratch;
  FILE *file = scratch_open(&scratch, "", "w");
  int count = 0;
  CHECK(fprintf(file, "%-4s|%n%#x", "ab", &count, 255) == 9 && count == 5);
  CHECK(fputc(0xe9, file) == 0xe9 && putc('\n', file) == '\n');
  CHECK(fprintf(file, "%ls", L"\x100") == -1 && errno_was(EILSEQ));
  CHECK(scratch_close(&scratch, "ab  |0xff\xe9\n"));
}

TEST(asprintf_allocates_its_text) {
  char *text = NULL;
  CHECK(asprintf(&text, "%s=%03d", "key", 7) == 7 && same_text(text, "key=007"));
  free(text);
  CHECK(print_list(2, (void *)&text, "%2000d", 5) == 2000 && same_text(text + 1998, " 5"));
  free(text);
}
