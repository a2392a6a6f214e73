// The heap knows each block's size and alignment.
#include <stdlib.h>

void free_aligned_sized(void *block, size_t alignment, size_t size) {
  (void)alignment;
  (void)size;
  free(block);
}

void free_sized(void *block, size_t size) {
  (void)size;
  free(block);
}
