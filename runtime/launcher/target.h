// What the launcher needs from the machine that runs an image. Any failure ends the process.
#ifndef CGPU_LAUNCHER_TARGET_H
#define CGPU_LAUNCHER_TARGET_H

#include "image.h"
#include "internal/launch.h"
#include "options.h"

struct region {
  uint64_t address;
  size_t size;
};

struct target {
  // Device memory.
  uint64_t (*allocate)(size_t size);
  void (*copy_in)(uint64_t to, const void *from, size_t size);
  void (*copy_out)(void *to, uint64_t from, size_t size);
  // Host memory that the device reaches at `*address`.
  void *(*allocate_shared)(size_t size, uint64_t *address);
  // At least `size` bytes with nothing mapped on either side. NULL, or an empty result, if the
  // target cannot make that.
  struct region (*allocate_guarded)(size_t size);
  // Runs one of crt1's entry points to its end.
  void (*run)(const char *entry_point, uint32_t blocks, uint32_t threads, uint64_t launch);

  struct cgpu_function_list constructors, destructors;
};

// Each loads the image without running any of it.
struct target open_cuda(struct image *image, const struct options *options);
struct target open_hip(struct image *image, const struct options *options);
struct target open_host(struct image *image, const struct options *options);

#endif
