// What the device knows of its channel to the host.
#ifndef CGPU_INTERNAL_CHANNEL_STATE_H
#define CGPU_INTERNAL_CHANNEL_STATE_H

#include "channel_layout.h"
#include "gpu.h"
#include <stdbool.h>

// Only attaching writes it. So in a program that never attaches, a link finds it constant, and
// drops the code that talks to the host.
struct channel_state {
  struct cgpu_channel *shared;
  // A copy of the host's field, so that threads stay off the bus.
  uint64_t host_streams[3];
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the padding separates cache lines.
struct channel_progress {
  // Copies of the host's fields too.
  uint64_t released;
  uint64_t output_error;
  // In a cache line of its own: arriving threads change it while waiting ones watch `released`.
  _Alignas(128) uint64_t next_ticket;
};

GPU_SHARED_STATE struct channel_state __cgpu_channel;
GPU_SHARED_STATE struct channel_progress __cgpu_channel_progress;

// Called by one thread, while no other uses the channel. A host of another version is told ours and
// left alone. So is one that serves another image, whose tickets would collide with these.
static inline bool channel_attach(struct cgpu_channel *shared) {
  struct channel_state *state = &__cgpu_channel;
  if (gpu_load_acquire(&shared->device_version) != 0)
    return state->shared == shared;
  gpu_store_release(&shared->device_version, CGPU_CHANNEL_VERSION);
  if (shared->host_version != CGPU_CHANNEL_VERSION)
    return false;
  state->shared = shared;
  for (int index = 0; index < 3; index++)
    state->host_streams[index] = shared->host_streams[index];
  struct channel_progress *progress = &__cgpu_channel_progress;
  progress->output_error = progress->released = progress->next_ticket = 0;
  return true;
}

#endif
