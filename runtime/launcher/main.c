// cgpu-launch: runs a direct program on a GPU or on the host. `cgpu cc` links the same code
// into each program that it writes.
#include "carried.h"
#include "internal/channel_layout.h"
#include "outcome.h"
#include "target.h"
#include "timings.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

#define GUARDED_VARIABLE "CGPU_GUARDED_MEMORY"

#define MOST_THREAD_LOCAL_BYTES (64ULL << 30)

enum { GUARDED_BYTES = 2 << 20 };

static struct target open_target(struct image *image, const struct options *options) {
  if (image->kind == IMAGE_HOST)
    return open_host(image, options);
  return image->kind == IMAGE_AMD ? open_hip(image, options) : open_cuda(image, options);
}

// Copies a list that ends with NULL to the device: the pointers, then the text.
static uint64_t copy_strings(const struct target *target, char *const *strings) {
  size_t count = 0;
  size_t text_size = 0;
  for (; strings[count]; count++)
    text_size += strlen(strings[count]) + 1;
  size_t offset = (count + 1) * sizeof(uint64_t);
  uint64_t address = target->allocate(offset + text_size);
  uint64_t *copy = allocate(offset + text_size);
  for (size_t index = 0; index < count; index++) {
    size_t size = strlen(strings[index]) + 1;
    copy[index] = address + offset;
    memcpy((char *)copy + offset, strings[index], size);
    offset += size;
  }
  target->copy_in(address, copy, offset);
  free(copy);
  return address;
}

// The launcher's own environment, in which only the launcher may name guarded memory.
static uint64_t copy_environment(const struct target *target, bool wants_guarded_memory) {
  size_t count = 0;
  while (environ[count])
    count++;
  char **variables = (char **)allocate((count + 2) * sizeof *variables);
  size_t kept = 0;
  for (size_t index = 0; index < count; index++)
    if (strncmp(environ[index], GUARDED_VARIABLE "=", strlen(GUARDED_VARIABLE "=")) != 0)
      variables[kept++] = environ[index];

  char guarded[80];
  if (wants_guarded_memory && target->allocate_guarded) {
    struct region region = target->allocate_guarded(GUARDED_BYTES);
    (void)snprintf(guarded, sizeof guarded, GUARDED_VARIABLE "=%" PRIu64 ":%zu", region.address,
                   region.size);
    variables[kept] = region.size ? guarded : NULL;
  }
  uint64_t address = copy_strings(target, variables);
  free((void *)variables);
  return address;
}

// Only once __cgpu_begin has run is it known whether the program has such variables.
static void give_thread_locals(const struct target *target, uint64_t launch_address,
                               uint64_t thread_count) {
  struct cgpu_launch launch;
  target->copy_out(&launch, launch_address, sizeof launch);
  if (launch.thread_local_bytes == 0)
    return;
  size_t size;
  if (__builtin_mul_overflow(launch.thread_local_bytes, thread_count, &size) ||
      size > MOST_THREAD_LOCAL_BYTES)
    fail(STATUS_ERROR,
         "%" PRIu64 " threads with %" PRIu64 " bytes of _Thread_local variables each need more "
         "than %llu GiB; launch fewer threads",
         thread_count, launch.thread_local_bytes, MOST_THREAD_LOCAL_BYTES >> 30);
  launch.thread_locals = target->allocate(size);
  target->copy_in(launch_address, &launch, sizeof launch);
}

// A file of the launcher's or the driver's would take the place of a closed standard stream. This
// one faces the wrong way, so the program's calls still fail.
static void fill_closed_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int count, char **words) {
  fill_closed_descriptors();
  timings_start();
  bool is_carried = carries_a_program();
  struct options options = is_carried ? read_variables(count, words) : parse_options(count, words);
  const char *name = options.arguments[0];
  struct image image = is_carried ? carried_image(name) : read_image(name);
  struct target target = open_target(&image, &options);

  struct cgpu_launch launch = {
      .arguments = copy_strings(&target, options.arguments),
      .argument_count = options.argument_count,
      .constructors = target.constructors,
      .destructors = target.destructors,
  };
  launch.environment = copy_environment(&target, options.guarded_memory);
  struct cgpu_channel *channel = target.allocate_shared(sizeof *channel, &launch.channel);
  uint64_t launch_address = target.allocate(sizeof launch);
  target.copy_in(launch_address, &launch, sizeof launch);

  timings_note_loaded();
  struct cgpu_server *server = cgpu_server_start(channel, note_exit);
  if (!server)
    fail(STATUS_ERROR, "cannot start the channel's server: %s; free some memory or threads",
         strerror(errno));
  supervise(server, options.timeout);

  target.run("__cgpu_begin", 1, 1, launch_address);
  if (channel->device_version != CGPU_CHANNEL_VERSION)
    fail(STATUS_ERROR,
         "%s has channel version %" PRIu64 ", but this launcher has version %d; "
         "build both from the same cgpu",
         image.path, channel->device_version, CGPU_CHANNEL_VERSION);
  give_thread_locals(&target, launch_address, (uint64_t)options.blocks * options.threads);
  target.run("__cgpu_main", options.blocks, options.threads, launch_address);
  target.run("__cgpu_end", 1, 1, launch_address);
  target.copy_out(&launch, launch_address, sizeof launch);
  finish(launch.status);
}
