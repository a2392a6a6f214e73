// Covers: reallocarray
#include "blocks.h"

TEST(posix_memalign_returns_its_error) {
  void *block = NULL;
  CHECK(posix_memalign(&block, 4, 8) == EINVAL && posix_memalign(&block, 24, 8) == EINVAL);
  CHECK(posix_memalign(&block, 64, SIZE_MAX / 2) == ENOMEM && !block);
  CHECK(posix_memalign(&block, 256, 8) == 0 && (uintptr_t)block % 256 == 0);
  free(block);
}

TEST(reallocarray_keeps_the_block_if_the_size_overflows) {
  char *block = reallocarray(NULL, 3, 5);
  block_write(block, 15, 1);
  CHECK(block_refused(reallocarray(block, SIZE_MAX / 2 + 2, 2), ENOMEM));
  block = reallocarray(block, 30, 5);
  CHECK(block_holds(block, 15, 1));
  free(block);
}
