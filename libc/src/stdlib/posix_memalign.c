#include <errno.h>
#include <stdlib.h>

int posix_memalign(void **block, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0)
    return EINVAL;
  void *found = aligned_alloc(alignment, size);
  if (!found)
    return ENOMEM;
  *block = found;
  return 0;
}
