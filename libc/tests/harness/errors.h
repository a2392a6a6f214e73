// For the tests that look at errno, which the rest of the harness does not use.
#ifndef CGPU_HARNESS_ERRORS_H
#define CGPU_HARNESS_ERRORS_H

#include <errno.h>

#include "context.h"

// Whether errno is `error`. Clears it for the next check.
TEST_HELPER bool errno_was(int error) {
  bool was = errno == error;
  errno = 0;
  return was;
}

#endif
