// Which bytes are read and written, and seeded conversions in bulk.
// Slow in a crowd: every thread makes all the conversions.
#include <stdio.h>

#include "harness/test.h"
#include "inputs.h"

TEST(snprintf_truncates_and_returns_the_whole_length) {
  char text[8];
  reference_fill(text, '.', sizeof text);
  for (size_t size = 0; size <= 7; size++) {
    CHECK(snprintf(size > 0 ? text : NULL, size, "%d%c%s", 12, 0, "345") == 6);
    CHECK(size == 0 || (same_bytes(text, "12\000345", size - 1) && text[size - 1] == '\0'));
    CHECK(text[size] == '.');
  }
}

TEST_HELPER void check_padded_string(struct test *test) {
  size_t length = test->sweep.length;
  size_t precision = random_up_to(test, length + 1);
  size_t shown = smaller_of(length, precision);
  size_t padding = random_below(test, 30);
  size_t total = padding + shown;
  size_t size = random_up_to(test, total + 8);
  char *to = sweep_bytes(test, size);
  const char *from = sweep_limited_string(test, length, precision);
  char *expected = sweep_expect(test, to);
  if (size > 0) {
    size_t kept = smaller_of(total, size - 1);
    for (size_t index = 0; index < kept; index++)
      expected[index] = (char)(index < padding ? ' ' : from[index - padding]);
    expected[kept] = '\0';
  }
  CHECK(snprintf(to, size, "%*.*s", (int)total, (int)precision, from) == (int)total);
  CHECK(sweep_is_as_expected(test));
}

TEST(snprintf_at_any_length_and_alignment) {
  while (sweep_next(test))
    check_padded_string(test);
}

TEST(snprintf_stays_between_guard_pages) {
  while (sweep_next_at_guard_page(test))
    check_padded_string(test);
}

// The expected checksums are glibc's, which the run of these tests on glibc confirms. Threads start
// at different cases, so that the lanes of a warp diverge, and a sum does not depend on the order.
TEST_HELPER uint32_t checksum_of_cases(struct test *test, bool doubles) {
  enum { CASES = 2000 };
  uint32_t sum = 0;
  for (unsigned long done = 0; done < CASES; done++) {
    test->random = (uint32_t)((done + test->thread) % CASES);
    char format[INPUT_FORMAT_SIZE];
    char text[1200];
    input_format(test, format, "l", doubles ? "fFeEgGaA" : "diuoxXbB", doubles ? 800 : 80);
    int length = doubles ? snprintf(text, sizeof text, format, input_double(test))
                         : snprintf(text, sizeof text, format, input_integer(test));
    uint32_t hash = 0;
    for (int index = 0; index <= length; index++)
      hash = random_next(&hash) ^ (unsigned char)text[index];
    sum += hash;
  }
  test_note(test, "checksum", sum);
  return sum;
}

TEST(snprintf_gives_glibcs_text_for_seeded_integers) {
  CHECK(checksum_of_cases(test, false) == 2711012542U);
}

TEST(snprintf_gives_glibcs_text_for_seeded_doubles) {
  CHECK(checksum_of_cases(test, true) == 288061417U);
}

// No double has more digits than this one's 767.
TEST(snprintf_gives_the_longest_expansion) {
  char text[800];
  CHECK(snprintf(text, sizeof text, "%.780g", 0x1.fffffffffffffp-1022) == 773);
  CHECK(same_bytes(text, "4.4501477170144022721", 21));
  CHECK(same_bytes(text + 759, "552734375e-308", 15));
}
