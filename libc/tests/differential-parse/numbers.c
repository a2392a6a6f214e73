// The strtol and strtod families beside glibc's: values, end pointers and errno.
#include <float.h>
#include <math.h>

#include "compare.h"
#include "internal/parse/powers_of_ten.h"

enum { LONGEST_NUMBER = 20000 };

static char number_text[LONGEST_NUMBER + 100];

static inline uint64_t random_wide(struct test *test) {
  uint64_t high = random_next(&test->random);
  return high << 32 | random_next(&test->random);
}

TEST(integers_agree_with_glibc_in_every_base) {
  for (unsigned long done = 0; more_cases(test, done, 20000); done++) {
    unsigned base = random_one_in(test, 2) ? 10 : 2 + (unsigned)random_below(test, 35);
    unsigned __int128 value = (unsigned __int128)random_wide(test) << 4 >> random_below(test, 68);
    if (random_one_in(test, 4))
      value = ((unsigned __int128)1 << (63 + random_below(test, 2))) + random_below(test, 80) - 40;
    char *text = number_text + 100;
    for (*text = '\0'; value > 0; value /= base)
      *--text = "0123456789aBcDeFgHiJkLmNoPqRsTuVwXyZ"[value % base];
    *--text = "-+0 "[random_below(test, 4)];
    CHECK(integers_agree(text, (int)base));
  }
}

TEST(short_decimals_agree_with_glibc) {
  for (unsigned long done = 0; more_cases(test, done, 10000); done++) {
    int reach = random_one_in(test, 2) ? 350 : 50;
    sprintf(number_text, "%lue%d", random_wide(test) >> random_below(test, 64),
            (int)random_below(test, 2UL * reach) - reach);
    CHECK(floats_agree(number_text));
  }
}

// Such a number is read through a window, in another way if that would reach the next page.
TEST(plain_decimals_agree_with_glibc_around_the_end_of_a_page) {
  enum { PAGE_BYTES = 4096, LONGEST = 19 };
  static _Alignas(PAGE_BYTES) char pages[2 * PAGE_BYTES];
  for (unsigned long done = 0; more_cases(test, done, 20000); done++) {
    char *text = pages + PAGE_BYTES - random_below(test, 2UL * LONGEST);
    size_t length = random_below(test, LONGEST), choices = 1 + random_up_to(test, 9);
    for (size_t index = 0; index < LONGEST; index++)
      text[index] = "0915234678"[random_below(test, choices)];
    text[random_below(test, LONGEST)] = '.';
    if (random_one_in(test, 2))
      text[0] = "-+"[done % 2];
    text[length] =
        (char)(random_one_in(test, 2) ? "\0,.eEx/:-"[done % 9] : random_nonzero_byte(test));
    text[LONGEST] = '\0';
    CHECK(floats_agree(text) && integers_agree(text, 10));
  }
}

// A value halfway between two of a narrower format, often near an end of its range. With one more
// bit, it may be the point at which underflow begins.
TEST_HELPER long double random_tie(struct test *test, int precision, int max_exponent) {
  int bits = precision + 1 + random_one_in(test, 8);
  uint64_t significand = (random_one_in(test, 8) ? UINT64_MAX : random_wide(test)) >> (64 - bits);
  int lowest = 3 - max_exponent - bits;
  int exponent = lowest + (int)random_up_to(test, (size_t)(max_exponent - bits - lowest));
  if (random_one_in(test, 4))
    exponent = (int)random_below(test, 24) - 8;
  if (exponent == lowest && random_one_in(test, 2))
    significand >>= random_below(test, (size_t)bits);
  return ldexpl(significand | 1, exponent - random_one_in(test, 8));
}

TEST(ties_and_their_neighbours_agree_with_glibc) {
  for (unsigned long done = 0; more_cases(test, done, 6000); done++) {
    long double tie = done % 2 ? random_tie(test, DBL_MANT_DIG, DBL_MAX_EXP)
                               : random_tie(test, FLT_MANT_DIG, FLT_MAX_EXP);
    int digits = (int)random_below(test, random_one_in(test, 3) ? 1200 : 22);
    bool hexadecimal = random_one_in(test, 8);
    sprintf(number_text, hexadecimal ? "%.*La" : "%.*Le", digits, tie);
    char *last = strchr(number_text, hexadecimal ? 'p' : 'e') - 1;
    if (random_one_in(test, 3))
      *last ^= 1;
    CHECK(floats_agree(number_text));
  }
}

// Replaces the digits of `sum` with half the sum of both. They have the same layout.
TEST_HELPER void average_digits(char *sum, const char *other) {
  int carry = 0;
  for (size_t left = strlen(sum); left > 0; left--) {
    if (sum[left - 1] == '.')
      continue;
    carry += 5 * (sum[left - 1] + other[left - 1] - 2 * '0');
    // Five times the sum is its half, but for the exponent that the caller adds.
    sum[left - 1] = (char)('0' + carry % 10);
    carry /= 10;
  }
}

TEST(long_double_ties_agree_with_glibc) {
  static char above[sizeof number_text];
  for (unsigned long done = 0; more_cases(test, done, 8); done++) {
    int lowest = LDBL_MIN_EXP - LDBL_MANT_DIG;
    int exponent = lowest + (int)random_up_to(test, (size_t)(LDBL_MAX_EXP - 65 - lowest));
    long double value = ldexpl(random_wide(test), exponent);
    int decimals = exponent < 0 ? 200 - exponent : 1;
    int length = sprintf(number_text, "%0*.*Lf", LONGEST_NUMBER, decimals, value);
    sprintf(above, "%0*.*Lf", LONGEST_NUMBER, decimals, nextafterl(value, INFINITY));
    average_digits(number_text, above);
    memcpy(number_text + length, done % 2 ? "0e-1" : "1e-1", 5);
    CHECK(floats_agree(number_text));
  }
}

TEST(very_long_numbers_agree_with_glibc) {
  for (unsigned long done = 0; more_cases(test, done, 200); done++) {
    bool hexadecimal = random_one_in(test, 4);
    int count = 1 + (int)random_below(test, random_one_in(test, 16) ? LONGEST_NUMBER : 1500);
    char *digits = stpcpy(number_text, hexadecimal ? "0x" : "");
    size_t choices = 1 + random_up_to(test, 9);
    for (int index = 0; index < count; index++)
      digits[index] = "9012345678"[random_below(test, choices)];
    int point = (int)random_below(test, (size_t)count);
    digits[point] = '.';
    static const int ends[] = {0, 38, -45, 308, -324, 4932, -4951};
    int size = ends[random_below(test, 7)] + (int)random_below(test, 7) - 3;
    sprintf(digits + count, hexadecimal ? "p%d" : "e%d",
            hexadecimal ? size * 3322 / 1000 - 4 * point : size - point);
    CHECK(floats_agree(number_text));
  }
}

// 10^power / 2^unit, rounded down.
TEST_HELPER unsigned __int128 power_of_ten_in_units(int power, int unit) {
  enum { WORDS = 80, POINT = 40 };
  uint32_t words[WORDS] = {[POINT] = 1};
  for (int step = 0; step < abs(power); step++) {
    uint64_t carry = 0;
    for (int word = 0; power > 0 && word < WORDS; word++, carry >>= 32) {
      carry += 10UL * words[word];
      words[word] = (uint32_t)carry;
    }
    for (int word = WORDS - 1; power < 0 && word >= 0; word--, carry %= 10) {
      carry = carry << 32 | words[word];
      words[word] = (uint32_t)(carry / 10);
    }
  }
  unsigned __int128 units = 0;
  for (int bit = 32 * WORDS - 1; bit >= 32 * POINT + unit; bit--)
    units = units << 1 | (words[bit / 32] >> bit % 32 & 1);
  return units;
}

TEST(the_powers_of_ten_are_rounded_down) {
  for (int power = COMMON_POWERS_FIRST; power <= COMMON_POWERS_LAST; power++) {
    test_note(test, "common power", power);
    uint64_t entry = common_powers_of_ten[power - COMMON_POWERS_FIRST];
    CHECK(entry == power_of_ten_in_units(power, common_power_exponent(power) - 64) && entry >> 63);
  }
  for (int index = 0; index < POWERS_COUNT; index++) {
    int power = POWERS_FIRST + POWERS_STEP * index;
    test_note(test, "power", power);
    const struct power_of_ten *entry = &powers_of_ten[index];
    unsigned __int128 exact = power_of_ten_in_units(power, entry->exponent - 96);
    CHECK(exact >> 32 == entry->high && (uint32_t)exact == entry->low && entry->high >> 63);
  }
}
