// Each kind of conversion beside glibc's.
#include <float.h>
#include <wchar.h>

#include "compare.h"
#include "format/inputs.h"

TEST(integers_agree_with_glibc) {
  static const char *const lengths[] = {"", "h", "hh", "l", "ll", "j", "z", "t", "q", "L", "Z"};
  for (unsigned long index = 0; case_remains(test, index, 20000); index++) {
    char format[INPUT_FORMAT_SIZE];
    size_t length = random_below(test, 11);
    input_format(test, format, lengths[length], "diuoxXbB", 100);
    if (length < 3)
      compare(test, format, (int)input_integer(test));
    else
      compare(test, format, input_integer(test));
    if (index % 4 == 0)
      compare(test, index % 8 ? "%d" : "%u", (int)input_integer(test));
  }
}

TEST(doubles_agree_with_glibc) {
  for (unsigned long index = 0; case_remains(test, index, 20000); index++) {
    char format[INPUT_FORMAT_SIZE];
    input_format(test, format, random_one_in(test, 8) ? "l" : "", "fFeEgGaA", 1200);
    compare(test, format, input_double(test));
  }
}

// The double nearest to a short decimal is as close as any to a tie, or to a carry through nines.
TEST(doubles_near_ties_agree_with_glibc) {
  for (unsigned long index = 0; case_remains(test, index, 10000); index++) {
    int digits = (int)random_below(test, 20);
    int exponent = random_one_in(test, 2) ? (int)random_below(test, 640) - 330
                                          : (int)random_below(test, 40) - 20;
    bool nines = random_one_in(test, 4);
    char text[40] = "0.";
    for (int place = 0; place < digits; place++)
      text[2 + place] = (char)('0' + (nines ? 9 : random_below(test, 10)));
    snprintf(text + 2 + digits, 8, "5e%d", exponent);
    double value = strtod(text, NULL);
    compare(test, "%.*e %.*g %.*f", digits - 1, value, digits, value, digits - exponent, value);
  }
}

// These have a path of their own, up to 2^31 and down to 2^-12. Few bits make exact ties.
TEST(plain_fixed_conversions_agree_with_glibc) {
  compare(test, "%f %.1f %.8f %.2f %.2f", 0.0, -0.0, 0x1p-12, 0x1p31 - 0x1p-22, 0.995);
  for (unsigned long index = 0; case_remains(test, index, 20000); index++) {
    int bits = 1 + (int)random_below(test, random_one_in(test, 2) ? 14 : 53);
    uint64_t mantissa = (random_one_in(test, 8) ? UINT64_MAX : input_integer(test)) >> (64 - bits);
    double value = __builtin_ldexp((double)mantissa, (int)random_below(test, 50) - 15 - bits);
    compare(test, "%.*f %f", (int)random_below(test, 10), value, -value);
  }
}

TEST(long_doubles_agree_with_glibc) {
  static const long double edges[] = {
      LDBL_MAX, LDBL_MIN,         LDBL_TRUE_MIN,      LDBL_MIN * 2 - LDBL_TRUE_MIN,
      0,        __builtin_infl(), __builtin_nanl(""), 15.99L};
  for (size_t index = 0; index < sizeof edges / sizeof *edges; index++)
    compare(test, "%1$.17000Lf %1$.12000Le %1$Lg %1$La %1$.1LA %2$llg", edges[index],
            -edges[index]);
  for (unsigned long index = 0; case_remains(test, index, 2000); index++) {
    char format[INPUT_FORMAT_SIZE];
    input_format(test, format, "L", "fFeEgGaA", 1200);
    int exponent = random_one_in(test, 8) ? (int)random_below(test, 32900) - 16500
                                          : (int)random_below(test, 200) - 130;
    char text[40];
    snprintf(text, sizeof text, "0x%lxp%d", input_integer(test), exponent);
    compare(test, format, strtold(text, NULL));
  }
}

TEST(text_and_pointers_agree_with_glibc) {
  for (unsigned long index = 0; case_remains(test, index, 3000); index++) {
    char format[INPUT_FORMAT_SIZE];
    char narrow[48] = {0};
    wchar_t wide[48] = {0};
    for (size_t left = random_below(test, 48); left > 0; left--) {
      narrow[left - 1] = random_nonzero_byte(test);
      wide[left - 1] = (wchar_t)(1 + random_below(test, 128));
    }
    bool null = random_one_in(test, 8);
    input_format(test, format, "", "s", 60);
    compare(test, format, null ? NULL : narrow + random_below(test, 8));
    input_format(test, format, "l", "sS", 60);
    compare(test, format, null ? NULL : wide);
    input_format(test, format, "", "c%", 60);
    compare(test, format, random_int_for(test, narrow[0]));
    input_format(test, format, "l", "cC", 60);
    compare(test, format, (wint_t)random_below(test, 140));
    input_format(test, format, "", "p", 60);
    compare(test, format, (void *)input_integer(test));
  }
}

TEST(mixed_and_numbered_arguments_agree_with_glibc) {
  for (unsigned long index = 0; case_remains(test, index, 2000); index++) {
    int width = (int)random_below(test, 60) - 30;
    int precision = (int)random_below(test, 30) - 5;
    uint64_t integer = input_integer(test);
    double real = input_double(test);
    compare(test, "plain text of some length %*.*lx%%%c%*.*g|%Lf%*.*s.", width, precision, integer,
            'x', width, precision, real, 0.1L, width, precision, "some text");
    compare(test, "%6$s %%4$d %4$*1$.*2$e %5$Lg %3$*2$ld %6$.*2$s %3$lo", width, precision, integer,
            real, 0.1L, "some text");
  }
}
