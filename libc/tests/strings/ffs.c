// Covers: ffsl ffsll
#include <strings.h>

#include "harness/test.h"

TEST(ffs_counts_from_one) {
  int place = (int)random_below(test, 32);
  CHECK(ffs(0) == 0 && ffsl(0) == 0 && ffsll(0) == 0 && ffs((int)(~0U << place)) == place + 1);
  CHECK(ffsl((long)(~0UL << 32 << place)) == place + 33 && ffsll(3LL << place) == place + 1);
}
