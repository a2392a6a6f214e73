#include "math/exact.h"
#include "differential/ours.h"
#include "harness/test.h"

#undef EXACT_NAME
#define EXACT_NAME(name) OURS(name)
// NOLINTNEXTLINE(bugprone-branch-clone)
DEFINE_EXACT_OUTCOME(our_outcome)

TEST(the_exact_math_functions_agree_with_glibc) {
  for (long index = 0; index < 20000 * (long)test->scale && !test->failed; index++) {
    struct operands given = seeded_operands(index);
    for (int form = 0; form < EXACT_FORM_COUNT; form++) {
      test_note(test, "1,000 times the case, plus the form,", 1000 * index + form);
      CHECK(our_outcome(form, given) == exact_outcome(form, given));
    }
  }
}
