// Guarded memory on NVIDIA: a range of addresses of which only the middle is mapped.
#include "cuda.h"
#include "driver.h"

enum {
  ATTRIBUTE_VIRTUAL_MEMORY = 102,
  ALLOCATION_PINNED = 1,
  LOCATION_DEVICE = 1,
  ACCESS_READ_WRITE = 3,
};

struct location {
  int type, device;
};

// CUmemAllocationProp.
struct properties {
  int type, handle_types;
  struct location location;
  void *windows_attributes;
  uint64_t flags;
};

// CUmemAccessDesc.
struct access {
  struct location location;
  int flags;
};

struct region cuda_allocate_guarded(int device, size_t size) {
  int (*get_attribute)(int *value, int attribute, int device);
  int is_supported = 0;
  BIND(get_attribute, "cuDeviceGetAttribute");
  if (get_attribute(&is_supported, ATTRIBUTE_VIRTUAL_MEMORY, device) != 0 || !is_supported)
    return (struct region){0};

  int (*get_page_size)(size_t *size, const struct properties *, int option);
  int (*reserve)(uint64_t *address, size_t size, size_t alignment, uint64_t hint, uint64_t flags);
  int (*create)(uint64_t *handle, size_t size, const struct properties *, uint64_t flags);
  int (*map)(uint64_t address, size_t size, size_t offset, uint64_t handle, uint64_t flags);
  int (*set_access)(uint64_t address, size_t size, const struct access *, size_t count);
  BIND(get_page_size, "cuMemGetAllocationGranularity");
  BIND(reserve, "cuMemAddressReserve");
  BIND(create, "cuMemCreate");
  BIND(map, "cuMemMap");
  BIND(set_access, "cuMemSetAccess");

  const char *action = "make guarded memory";
  struct location location = {LOCATION_DEVICE, device};
  struct properties properties = {.type = ALLOCATION_PINNED, .location = location};
  size_t page;
  driver_check(get_page_size(&page, &properties, 0), action);
  size = (size + page - 1) / page * page;
  uint64_t start, handle;
  driver_check(reserve(&start, page + size + page, 0, 0, 0), action);
  driver_check(create(&handle, size, &properties, 0), action);
  driver_check(map(start + page, size, 0, handle, 0), action);
  driver_check(set_access(start + page, size, &(struct access){location, ACCESS_READ_WRITE}, 1),
               action);
  return (struct region){start + page, size};
}
