// Covers: math.h
#include "exact.h"
#include "harness/test.h"
#include "math-rounded/expected.h"

// The threads share the functions between them.
TEST(the_exact_functions_give_the_digests_of_glibc) {
  for (size_t form = test->thread % EXACT_FORM_COUNT; form < EXACT_FORM_COUNT;
       form += test->thread_count) {
    test_note(test, "form", (long)form);
    CHECK(exact_digest((int)form) == expected_exact_digest((int)form));
  }
}

TEST(a_narrowing_function_rounds_once) {
  volatile double tie = 1 + 0x1p-24, little = 0x1p-100;
  CHECK(fadd(tie, little) == 1 + 0x1p-23F && fsub(tie, little) == 1 && fadd(tie, 0) == 1);
  CHECK(ffma(little, little, tie) == 1 + 0x1p-23F && ffma(-little, little, tie) == 1);
  CHECK(fmul(tie + 0x1p-52, 1 - 0x1p-52) == 1 && fmul(0x1p-75, 0x1.0000000000001p-75) == 0x1p-149F);
  CHECK(fsqrt(tie * tie + 0x1p-52) == 1 + 0x1p-23F && fsqrt(tie * tie) == 1);
  CHECK(fdiv(tie - 0x1p-52, 1 - 0x1p-52) == 1 + 0x1p-23F && fdiv(3 * tie, 3) == 1);
  CHECK(fmaf(0x1.001p0F, 0x1.001p0F, 0x1p-100F) == 0x1.002002p0F);
}

TEST(a_nan_has_the_payload_that_it_was_given) {
  const double decimal = nan("123"), hexadecimal = nan("0xaB"), other = nan("1x"), number = 1;
  const float octal = nanf("017"), single_number = 1;
  CHECK(getpayload(&decimal) == 123 && getpayload(&hexadecimal) == 0xab && getpayload(&other) == 0);
  CHECK(getpayloadf(&octal) == 15 && getpayload(&number) == -1 &&
        getpayloadf(&single_number) == -1);
  double wide, quiet = 0;
  float single, single_quiet = 0;
  CHECK(!setpayload(&wide, 0x1p51 - 1) && getpayload(&wide) == 0x1p51 - 1 && !issignaling(wide));
  CHECK(!setpayloadf(&single, 0) && isnan(single) && !issignaling(single));
  CHECK(setpayload(&wide, 0x1p51) && wide == 0 && setpayload(&wide, 1.5) && setpayload(&wide, -1));
  CHECK(setpayloadf(&single, 0x1p22F) && setpayloadsig(&wide, 0) && setpayloadsigf(&single, 0));
  CHECK(!setpayloadsig(&wide, 7) && issignaling(wide) && !canonicalize(&quiet, &wide));
  CHECK(!issignaling(quiet) && getpayload(&quiet) == 7);
  CHECK(!setpayloadsigf(&single, 7) && issignaling(single) &&
        !canonicalizef(&single_quiet, &single));
  CHECK(!issignaling(single_quiet) && getpayloadf(&single_quiet) == 7);
}
