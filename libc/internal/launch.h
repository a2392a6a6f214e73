// What the launcher hands to crt1. A change that an earlier crt1 would notice needs a new
// CGPU_CHANNEL_VERSION.
#ifndef CGPU_INTERNAL_LAUNCH_H
#define CGPU_INTERNAL_LAUNCH_H

#include <stdint.h>

// Functions that take and return nothing, in rising order of priority.
struct cgpu_function_list {
  uint64_t address;
  uint64_t count;
};

// Lies in device memory, and every address in it is one that the device can use.
struct cgpu_launch {
  uint64_t channel; // First in every version, so that any crt1 can report its own.
  uint64_t arguments;
  uint64_t environment;
  struct cgpu_function_list constructors;
  struct cgpu_function_list destructors;
  int32_t argument_count;
  int32_t status;
  // Only a program with thread-local variables touches these two. __cgpu_begin sets the first, and
  // the launcher then gives that many bytes for each thread of __cgpu_main.
  uint64_t thread_local_bytes;
  uint64_t thread_locals;
};

// What a GPU's registers would tell a thread, for the host.
struct cgpu_host_thread {
  uint32_t thread, last_thread;
  uint32_t block, last_block;
  void (*pause)(void);
};

#endif
