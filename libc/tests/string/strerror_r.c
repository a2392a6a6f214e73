// Not on glibc: under _GNU_SOURCE it has another function of this name.
#include <errno.h>
#include <string.h>

#include "harness/test.h"

TEST(strerror_r_returns_its_error) {
  char text[16];
  CHECK(strerror_r(ESPIPE, text, 13) == 0 && same_text(text, "Illegal seek"));
  CHECK(strerror_r(ESPIPE, text, 12) == ERANGE && same_text(text, "Illegal see"));
  // No error has the first number.
  CHECK(strerror_r(41, text, 16) == EINVAL && strerror_r(4096, text, 16) == EINVAL);
}
