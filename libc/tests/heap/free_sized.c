// Covers: free_aligned_sized
#include "blocks.h"

// A block that was not freed could not be given again.
TEST(the_sized_forms_of_free_release_a_block) {
  if (!test_has_one_thread(test))
    return;
  enum { SIZE = 1 << 20 };
  void *block = malloc(SIZE);
  uintptr_t address = (uintptr_t)block;
  free_sized(block, SIZE);
  block = aligned_alloc(16, SIZE);
  CHECK(block && (uintptr_t)block == address);
  free_aligned_sized(block, 16, SIZE);
  block = malloc(SIZE);
  CHECK((uintptr_t)block == address);
  free(block);
}
