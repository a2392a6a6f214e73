// Thousands of seeded numbers, folded into sums. The run of this file on glibc confirms the sums,
// so a GPU is held to glibc's results without having it.
// Covers: strtod strtof strtol sscanf
// Slow in a crowd: every thread parses all the numbers.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "bits.h"
#include "harness/test.h"

enum { CHECKSUM_SEEDS = 4, CHECKSUM_NUMBERS = 1000 };

TEST_HELPER void write_seeded_number(struct line *line, uint32_t *seed) {
  uint32_t shape = random_next(seed);
  line_start(line, shape & 1 ? "-" : " ");
  size_t count = 1 + random_next(seed) % (shape & 6 ? 20 : 60);
  size_t point = random_next(seed) % (count + 1);
  for (size_t index = 0; index < count; index++)
    line_add_number(line, index == point ? "." : "", random_next(seed) % 10);
  long reach = shape & 8 ? 50 : 350;
  if (shape & 48)
    line_add_number(line, "e", random_next(seed) % (2 * reach) - reach);
}

TEST_HELPER uint64_t checksum_add(uint64_t sum, uint64_t value, long length) {
  sum = (sum ^ value) * 0x9e3779b97f4a7c15 + (uint64_t)(length << 8 | errno);
  errno = 0;
  return sum ^ sum >> 29;
}

TEST(seeded_numbers_give_the_sums_that_glibc_gives) {
  static const uint64_t sums[CHECKSUM_SEEDS] = {0x3f1e50c82f416513, 0x7d92e6685d46f8a4,
                                                0xcecee0bb484448de, 0x4c59bca74d56bdf9};
  uint32_t seed = test->thread % CHECKSUM_SEEDS;
  uint64_t sum = 0;
  errno = 0;
  for (int number = 0; number < CHECKSUM_NUMBERS; number++) {
    struct line line;
    write_seeded_number(&line, &seed);
    char *end;
    uint64_t value = bits_of_double(strtod(line.text, &end));
    sum = checksum_add(sum, value, end - line.text);
    value = bits_of_float(strtof(line.text, &end));
    sum = checksum_add(sum, value, end - line.text);
    value = (uint64_t)strtol(line.text, &end, number % 4 == 0 ? 16 : 10);
    sum = checksum_add(sum, value, end - line.text);
    double scanned = 0;
    int length = 0;
    CHECK(sscanf(line.text, "%lf%n", &scanned, &length) == 1);
    sum = checksum_add(sum, bits_of_double(scanned), length);
  }
  test_note(test, "sum", (long)sum);
  CHECK(sum == sums[test->thread % CHECKSUM_SEEDS]);
}
