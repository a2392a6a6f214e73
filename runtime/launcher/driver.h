// What the CUDA driver and HIP have in common: calls of the same shape, and their error numbers.
#ifndef CGPU_LAUNCHER_DRIVER_H
#define CGPU_LAUNCHER_DRIVER_H

#include "target.h"

enum driver_error {
  DRIVER_OUT_OF_MEMORY = 2,
  DRIVER_NO_BINARY_FOR_GPU = 209,
  DRIVER_NOT_FOUND = 500,
  DRIVER_ILLEGAL_ADDRESS = 700,
  DRIVER_OUT_OF_RESOURCES = 701,
  DRIVER_WATCHDOG = 702,
  DRIVER_ASSERT = 710,
  DRIVER_STACK_ERROR = 714,
  DRIVER_ILLEGAL_INSTRUCTION = 715,
  DRIVER_MISALIGNED_ADDRESS = 716,
  DRIVER_WRONG_ADDRESS_SPACE = 717,
  DRIVER_INVALID_JUMP = 718,
  DRIVER_LAUNCH_FAILED = 719,
};

// The driver reserves this much for every thread that the GPU can hold, launched or not.
enum { DEFAULT_GPU_STACK_BYTES = 16 << 10 };

// Filled in by the vendor's file.
struct driver {
  const char *name;
  // What the names of its functions begin with.
  const char *prefix;
  void *library;
  const struct image *image;
  int device;
  void *module;
  unsigned shared_memory_flags;

  const char *(*error_name)(int error);
  int (*initialize)(unsigned flags);
  int (*count_devices)(int *count);
  int (*get_device)(int *device, int ordinal);
  int (*get_device_name)(char *name, int size, int device);
  int (*get_function)(void **function, void *module, const char *name);
  int (*allocate)(uint64_t *address, size_t size);
  int (*allocate_pinned)(void **memory, size_t size, unsigned flags);
  int (*get_pinned_address)(uint64_t *address, void *memory, unsigned flags);
  int (*copy_in)(uint64_t to, const void *from, size_t size);
  int (*copy_out)(void *to, uint64_t from, size_t size);
  int (*launch)(void *function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z,
                unsigned threads_x, unsigned threads_y, unsigned threads_z, unsigned shared_bytes,
                void *stream, void **parameters, void **extra);
  int (*synchronize)(void);
};

extern struct driver driver;

// Sets a function pointer to the library's function `name`, which must be there.
#define BIND(pointer, name) ((pointer) = (__typeof__(pointer))driver_function(name))
void *driver_function(const char *name);

// Ends the launch if `error` is not 0. `action` completes "cannot ...".
void driver_check(int error, const char *action);
void driver_check_stack(int error, size_t stack_bytes);

// What one GPU is, beyond its name, if it cannot run the image.
struct refusal {
  char text[96];
};

// Offers each GPU to `try_load` until one takes the image. `wanted` is the image's processor.
void driver_choose_gpu(const char *wanted,
                       bool (*try_load)(int ordinal, int device, struct refusal *refusal));

// The target for the module that was loaded.
struct target driver_target(void);

#endif
