// Not on glibc: it does not round correctly
#include <math.h>

#include "harness/test.h"

#define ROUNDED_HELPER TEST_HELPER
#include "evaluate.h"
#include "expected.h"

// The threads share the work between them.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define FOR_OWN_SHARE(index, count)                                                                \
  for (int index = (int)(test->thread % (count)); (index) < (count);                               \
       (index) += (int)test->thread_count)
// NOLINTEND(bugprone-macro-parentheses)

TEST(the_rounded_functions_give_the_digests_of_mpfr) {
  FOR_OWN_SHARE(form, FORM_COUNT) {
    uint64_t digest = 0;
    for (int index = 0; index < DIGESTED_RESULTS; index++)
      digest = digest_with(digest, evaluate(form, seeded_arguments(form, index)));
    test_note(test, "form", form);
    CHECK(digest == expected_digest(form));
  }
}

TEST(the_rounded_functions_decide_the_hard_cases) {
  FOR_OWN_SHARE(index, HARD_RESULTS) {
    const struct known_result known = hard_result(index);
    test_note(test, "case", index);
    CHECK(evaluate(known.form, known.arguments) == known.result);
  }
}

TEST(sincos_gives_the_sine_and_the_cosine) {
  FOR_OWN_SHARE(index, DIGESTED_RESULTS) {
    const struct arguments wide = seeded_arguments(2 * FUNCTION_sin, index);
    const struct arguments single = seeded_arguments(2 * FUNCTION_sin + 1, index);
    union either sine = {0}, cosine = {0};
    test_note(test, "case", index);
    sincos((union either){wide.first}.as_double, &sine.as_double, &cosine.as_double);
    CHECK(sine.bits == evaluate(2 * FUNCTION_sin, wide));
    CHECK(cosine.bits == evaluate(2 * FUNCTION_cos, wide));
    sincosf((union either){single.first}.as_float, &sine.as_float, &cosine.as_float);
    CHECK((uint32_t)sine.bits == evaluate(2 * FUNCTION_sin + 1, single));
    CHECK((uint32_t)cosine.bits == evaluate(2 * FUNCTION_cos + 1, single));
  }
}

TEST(the_constants_are_the_nearest_doubles) {
  const double constants[][2] = {{M_E, 1}, {M_LN2, 2}, {M_LN10, 10}, {M_LOG2E, M_E}};
  const int forms[] = {2 * FUNCTION_exp, 2 * FUNCTION_log, 2 * FUNCTION_log, 2 * FUNCTION_log2};
  for (int index = 0; index < 4; index++) {
    const struct arguments given = {__builtin_bit_cast(uint64_t, constants[index][1]), 0};
    CHECK(evaluate(forms[index], given) == __builtin_bit_cast(uint64_t, constants[index][0]));
  }
  CHECK(acos(-1) == M_PI && M_PI_2 == M_PI / 2 && M_PI_4 == M_PI / 4 && M_2_PI == 2 * M_1_PI);
  CHECK(sqrt(2) == M_SQRT2 && M_SQRT1_2 == M_SQRT2 / 2 && atanpi(0x1p-99) == 0x1p-99 * M_1_PI);
  CHECK(erf(0x1p-99) == 0x1p-99 * M_2_SQRTPI && log10p1(0x1p-99) == 0x1p-99 * M_LOG10E);
}
