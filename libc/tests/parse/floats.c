// Covers: strtod strtof strtold strtod_l strtof_l strtold_l atof
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

#include "bits.h"
#include "harness/test.h"

enum { IN_RANGE = 0, FLOAT_RANGE = 1, DOUBLE_RANGE = 2, BOTH_RANGE = 3 };

// The compiler's own conversion of the same text is what to expect.
#define LITERAL(number, range) {#number, sizeof #number - 1, range, number##F, number}
// For a number beyond float, whose literal the compiler would refuse.
#define DOUBLE_LITERAL(number, as_float, range)                                                    \
  {#number, sizeof #number - 1, range, as_float, number}
#define ENDLESS __builtin_inff()

static const struct float_case {
  char text[72];
  int length, range;
  float as_float;
  double as_double;
} float_cases[] = {
    LITERAL(0.0, IN_RANGE),
    LITERAL(-0.0e999, IN_RANGE),
    LITERAL(.1, IN_RANGE),
    LITERAL(5., IN_RANGE),
    LITERAL(-1.25E+2, IN_RANGE),
    LITERAL(1e23, IN_RANGE),
    LITERAL(3.14159265358979323846264338327950288419716939937510, IN_RANGE),
    LITERAL(0.000000000000000000000000000001e30, IN_RANGE),
    LITERAL(18446744073709551615., IN_RANGE),
    LITERAL(18446744073709551616., IN_RANGE),
    // Ties, and their neighbours.
    LITERAL(16777217., IN_RANGE),
    LITERAL(16777219., IN_RANGE),
    LITERAL(8388608.5, IN_RANGE),
    LITERAL(8388609.5, IN_RANGE),
    LITERAL(16777217.0000000001, IN_RANGE),
    LITERAL(9007199254740993., IN_RANGE),
    LITERAL(9007199254740995., IN_RANGE),
    LITERAL(4503599627370496.5, IN_RANGE),
    LITERAL(4503599627370497.5, IN_RANGE),
    LITERAL(9007199254740993.000000000000000000000000000000000001, IN_RANGE),
    LITERAL(1.00000000000000011102230246251565404236316680908203125, IN_RANGE),
    LITERAL(1.00000000000000011102230246251565404236316680908203126, IN_RANGE),
    LITERAL(0x1.000001p0, IN_RANGE),
    LITERAL(0x1.000003p0, IN_RANGE),
    LITERAL(0X1.00000000000008P0, IN_RANGE),
    LITERAL(0x1.00000000000008000000000000000000001p0, IN_RANGE),
    LITERAL(-0x.Fep-3, IN_RANGE),
    // The ends of each range.
    LITERAL(3.4028235677973366e38, IN_RANGE),
    DOUBLE_LITERAL(3.4028235677973367e38, ENDLESS, FLOAT_RANGE),
    LITERAL(1.17549435e-38, IN_RANGE),
    LITERAL(1e-45, FLOAT_RANGE),
    LITERAL(0x1p-149, IN_RANGE),
    DOUBLE_LITERAL(0x1p-150, 0, FLOAT_RANGE),
    DOUBLE_LITERAL(1.797693134862315807e308, ENDLESS, FLOAT_RANGE),
    DOUBLE_LITERAL(2.2250738585072014e-308, 0, FLOAT_RANGE),
    DOUBLE_LITERAL(2.2250738585072013e-308, 0, FLOAT_RANGE),
    DOUBLE_LITERAL(2.2250738585072012e-308, 0, BOTH_RANGE),
    DOUBLE_LITERAL(2.2250738585072011e-308, 0, BOTH_RANGE),
    DOUBLE_LITERAL(0x1p-1074, 0, FLOAT_RANGE),
    DOUBLE_LITERAL(2.4703282292062328e-324, 0, BOTH_RANGE),
    {"2.4703282292062327e-324", 23, BOTH_RANGE, 0, 0},
    {"1.797693134862315808e308", 24, BOTH_RANGE, ENDLESS, ENDLESS},
    {"-1e99999999999999999999999", 26, BOTH_RANGE, -ENDLESS, -ENDLESS},
    {"-0x1p-99999999999999999999", 26, BOTH_RANGE, -0.0F, -0.0},
    // Where the number ends.
    {"", 0, IN_RANGE, 0, 0},
    {" -.e1", 0, IN_RANGE, 0, 0},
    {"\t\n +2.5.5", 7, IN_RANGE, 2.5F, 2.5},
    {"2e", 1, IN_RANGE, 2, 2},
    {"2e-x", 1, IN_RANGE, 2, 2},
    {"2e00000001f", 10, IN_RANGE, 20, 20},
    {"-0x", 2, IN_RANGE, -0.0F, -0.0},
    {"0x.p1", 1, IN_RANGE, 0, 0},
    {"00x1", 2, IN_RANGE, 0, 0},
    {"0x1ep+", 4, IN_RANGE, 30, 30},
    {"-in", 0, IN_RANGE, 0, 0},
    {"-InFinit", 4, IN_RANGE, -ENDLESS, -ENDLESS},
    {"INFINITYs", 8, IN_RANGE, ENDLESS, ENDLESS},
    {"-NaN", 4, IN_RANGE, -__builtin_nanf(""), -__builtin_nan("")},
    {"nan(0x123)", 10, IN_RANGE, __builtin_nanf("0x123"), __builtin_nan("0x123")},
    {"nan(12_a)", 9, IN_RANGE, __builtin_nanf(""), __builtin_nan("")},
    {"nan(12 )", 3, IN_RANGE, __builtin_nanf(""), __builtin_nan("")},
};

TEST_HELPER void check_float_case(struct test *test, const struct float_case *expected,
                                  const char *text) {
  char *end = NULL;
  errno = EDOM;
  CHECK(bits_of_double(strtod(text, &end)) == bits_of_double(expected->as_double));
  CHECK(end == text + expected->length);
  CHECK(errno == (expected->range & DOUBLE_RANGE ? ERANGE : EDOM));
  end = NULL;
  errno = EDOM;
  CHECK(bits_of_float(strtof(text, &end)) == bits_of_float(expected->as_float));
  CHECK(end == text + expected->length);
  CHECK(errno == (expected->range & FLOAT_RANGE ? ERANGE : EDOM));
}

TEST(floats_parse_at_every_alignment) {
  size_t count = sizeof float_cases / sizeof *float_cases;
  char buffer[sizeof float_cases->text + 8];
  for (size_t step = 0; step < 8 * count; step++) {
    size_t index = (step / 8 + test->thread) % count;
    test_note(test, "case", (long)index);
    reference_fill(buffer, '9', 8);
    reference_copy(buffer + step % 8, float_cases[index].text, sizeof float_cases->text);
    check_float_case(test, &float_cases[index], buffer + step % 8);
  }
}

TEST(float_variants_keep_their_own_precision) {
  const char *text = "-0.1!";
  locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  char *ends[4] = {NULL};
  CHECK(strtof_l(text, &ends[0], locale) == -0.1F);
  CHECK(strtod_l(text, &ends[1], locale) == -0.1);
  CHECK(strtold_l(text, &ends[2], locale) == -0.1L);
  CHECK(strtold(text, &ends[3]) == -0.1L);
  freelocale(locale);
  for (size_t index = 0; index < 4; index++)
    CHECK(ends[index] == text + 4);
  CHECK(atof(text) == -0.1);
}

// Writes all the digits of odd * 2^-1075, which lies halfway between two doubles.
TEST_HELPER void write_smallest_tie(char *text, size_t length, uint64_t odd) {
  reference_fill(text, '0', length);
  for (int step = 0; step <= 1075; step += 5) {
    uint64_t carry = step == 0 ? odd : 0;
    for (size_t index = 1075; index > 0; index--, carry /= 10) {
      carry += (uint64_t)(text[index] - '0') * 3125;
      text[index] = (char)('0' + carry % 10);
    }
  }
  text[0] = '.';
  text[length] = '\0';
}

TEST(the_last_of_many_digits_breaks_a_tie) {
  enum { LENGTH = 2000 };
  static char texts[TEST_MAX_THREADS][LENGTH + 1];
  char *text = texts[test->thread];
  // These ties have 768 significant digits, which is the most that any has.
  uint64_t below = (1UL << 53) - 1 - test->thread;
  write_smallest_tie(text, LENGTH, 2 * below + 1);
  CHECK(bits_of_double(strtod(text, NULL)) == below + below % 2);
  text[LENGTH - 1] = '1';
  CHECK(bits_of_double(strtod(text, NULL)) == below + 1);
  text[1075]--;
  reference_fill(text + 1076, '9', LENGTH - 1076);
  CHECK(bits_of_double(strtod(text, NULL)) == below);
}

// Only the number and the character after it may be needed.
TEST(short_numbers_end_at_a_guard_page_without_a_terminator) {
  if (!test_has_guard_pages(test))
    return;
  char *page_end = test->guarded + test->guarded_size, *end;
  for (size_t length = 4; length < 24; length++) {
    char *text = page_end - length;
    reference_fill(text, '0', length);
    reference_copy(page_end - 4, "7.5;", 4);
    CHECK(strtod(text, &end) == 7.5 && end == page_end - 1);
    CHECK(strtol(text, &end, 10) == 7 && end == page_end - 3);
  }
}

TEST(floats_stay_between_guard_pages) {
  while (sweep_next_at_guard_page(test)) {
    size_t length = test->sweep.length + 3;
    char *text = sweep_string(test, length), *end;
    reference_fill(text, '0', length);
    size_t point = 1 + random_up_to(test, length - 3);
    reference_copy(text + point - 1, "7.5", 3);
    CHECK(strtod(text, &end) == 7.5 && end == text + length);
  }
}
