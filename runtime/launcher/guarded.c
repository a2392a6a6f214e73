// Guarded memory on a GPU: a range of addresses of which only the middle is mapped.
// The CUDA driver and HIP have the same calls for it, apart from the beginning of their names.
#include "guarded.h"
#include "driver.h"
#include <dlfcn.h>
#include <stdio.h>

enum {
  ALLOCATION_PINNED = 1,
  LOCATION_DEVICE = 1,
  ACCESS_READ_WRITE = 3,
};

struct location {
  int type, device;
};

// CUmemAllocationProp and hipMemAllocationProp.
struct properties {
  int type, handle_types;
  struct location location;
  void *windows_attributes;
  uint64_t flags;
};

// CUmemAccessDesc and hipMemAccessDesc.
struct access {
  struct location location;
  int flags;
};

static void *memory_function(const char *rest) {
  char name[64];
  (void)snprintf(name, sizeof name, "%sMem%s", driver.prefix, rest);
  return dlsym(driver.library, name);
}

#define FIND(pointer, rest) ((pointer) = (__typeof__(pointer))memory_function(rest))

struct region allocate_guarded_on_gpu(size_t size) {
  int (*get_page_size)(size_t *size, const struct properties *, int option);
  int (*reserve)(uint64_t *address, size_t size, size_t alignment, uint64_t hint, uint64_t flags);
  int (*create)(uint64_t *handle, size_t size, const struct properties *, uint64_t flags);
  int (*map)(uint64_t address, size_t size, size_t offset, uint64_t handle, uint64_t flags);
  int (*set_access)(uint64_t address, size_t size, const struct access *, size_t count);
  FIND(get_page_size, "GetAllocationGranularity");
  FIND(reserve, "AddressReserve");
  FIND(create, "Create");
  FIND(map, "Map");
  FIND(set_access, "SetAccess");
  if (!get_page_size || !reserve || !create || !map || !set_access)
    return (struct region){0};

  // An older GPU or library refuses one of these calls.
  struct location location = {LOCATION_DEVICE, driver.device};
  struct properties properties = {.type = ALLOCATION_PINNED, .location = location};
  size_t page = 0;
  if (get_page_size(&page, &properties, 0) || page == 0)
    return (struct region){0};
  size = (size + page - 1) / page * page;
  uint64_t start, handle;
  if (reserve(&start, page + size + page, 0, 0, 0) || create(&handle, size, &properties, 0) ||
      map(start + page, size, 0, handle, 0) ||
      set_access(start + page, size, &(struct access){location, ACCESS_READ_WRITE}, 1))
    return (struct region){0};
  return (struct region){start + page, size};
}
