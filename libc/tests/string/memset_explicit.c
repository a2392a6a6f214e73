// Covers: explicit_bzero
#include <string.h>

#include "harness/test.h"

TEST(the_explicit_forms_fill_only_their_count) {
  char bytes[] = "abcde";
  CHECK(memset_explicit(bytes + 1, 0x100 + 'x', 3) == bytes + 1 && same_text(bytes, "axxxe"));
  explicit_bzero(bytes, 2);
  CHECK(same_bytes(bytes, "\0\0xxe", sizeof bytes));
}
