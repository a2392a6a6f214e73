#include "driver.h"
#include "outcome.h"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

struct driver driver;

void *driver_function(const char *name) {
  void *function = dlsym(driver.library, name);
  if (!function)
    fail(STATUS_CANNOT_RUN, "%s has no %s; install a newer one", driver.name, name);
  return function;
}

void driver_check(int error, const char *action) {
  if (error == DRIVER_OUT_OF_MEMORY)
    fail(STATUS_ERROR, "cannot %s: %s; lower --stack, or free memory on the GPU", action,
         driver.error_name(error));
  if (error)
    fail(STATUS_ERROR, "cannot %s: %s; check the GPU and %s", action, driver.error_name(error),
         driver.name);
}

void driver_check_stack(int error, size_t stack_bytes) {
  if (error)
    fail(STATUS_ERROR, "cannot give each thread a stack of %zu bytes: %s; lower --stack",
         stack_bytes, driver.error_name(error));
}

void driver_choose_gpu(const char *wanted,
                       bool (*try_load)(int ordinal, int device, struct refusal *refusal)) {
  int count = 0;
  int error = driver.initialize(0);
  if (!error)
    error = driver.count_devices(&count);
  if (error || count == 0)
    fail(STATUS_CANNOT_RUN,
         "%s needs %s, but %s finds no GPU (%s); run it on a machine with one, or build for the "
         "host",
         driver.image->path, wanted, driver.name, error ? driver.error_name(error) : "none listed");

  char found[2048] = "";
  for (int ordinal = 0; ordinal < count; ordinal++) {
    char name[256];
    struct refusal refusal;
    driver_check(driver.get_device(&driver.device, ordinal), "open a GPU");
    driver_check(driver.get_device_name(name, sizeof name, driver.device), "read a GPU's name");
    if (try_load(ordinal, driver.device, &refusal))
      return;
    size_t used = strlen(found);
    (void)snprintf(found + used, sizeof found - used, "%s%s (%s)", used ? ", " : "", name,
                   refusal.text);
  }
  fail(STATUS_CANNOT_RUN, "%s needs %s, but this machine has %s; build it for a GPU that is here",
       driver.image->path, wanted, found);
}

static uint64_t driver_allocate(size_t size) {
  uint64_t address;
  driver_check(driver.allocate(&address, size), "allocate device memory");
  return address;
}

static void driver_copy_in(uint64_t to, const void *from, size_t size) {
  driver_check(driver.copy_in(to, from, size), "copy to the GPU");
}

static void driver_copy_out(void *to, uint64_t from, size_t size) {
  driver_check(driver.copy_out(to, from, size), "copy from the GPU");
}

static void *driver_allocate_shared(size_t size, uint64_t *address) {
  void *memory;
  driver_check(driver.allocate_pinned(&memory, size, driver.shared_memory_flags),
               "allocate pinned memory");
  driver_check(driver.get_pinned_address(address, memory, 0), "map pinned memory");
  return memory;
}

static void check_kernel(int error, uint32_t threads) {
  switch (error) {
  case DRIVER_ASSERT:
  case DRIVER_ILLEGAL_INSTRUCTION:
  case DRIVER_LAUNCH_FAILED:
    fail(STATUS_TRAP, "the program trapped (%s); look for a failed check",
         driver.error_name(error));
  case DRIVER_ILLEGAL_ADDRESS:
  case DRIVER_STACK_ERROR:
  case DRIVER_MISALIGNED_ADDRESS:
  case DRIVER_WRONG_ADDRESS_SPACE:
  case DRIVER_INVALID_JUMP:
    fail(STATUS_FAULT, "the program had a memory fault (%s); check its pointers, or raise --stack",
         driver.error_name(error));
  case DRIVER_OUT_OF_RESOURCES:
    fail(STATUS_ERROR, "a block of %u threads does not fit the GPU (%s); lower --threads", threads,
         driver.error_name(error));
  case DRIVER_WATCHDOG:
    fail(STATUS_TIMEOUT, "the program timed out in the driver (%s); use a GPU with no display",
         driver.error_name(error));
  default:
    driver_check(error, "run the program");
  }
}

static void driver_run(const char *entry_point, uint32_t blocks, uint32_t threads,
                       uint64_t launch) {
  void *function;
  int error = driver.get_function(&function, driver.module, entry_point);
  if (error == DRIVER_NOT_FOUND)
    fail_without_entry_point(driver.image, entry_point);
  driver_check(error, "load a kernel");
  void *parameters[] = {&launch};
  check_kernel(driver.launch(function, blocks, 1, 1, threads, 1, 1, 0, NULL, parameters, NULL),
               threads);
  check_kernel(driver.synchronize(), threads);
}

struct target driver_target(void) {
  return (struct target){
      .allocate = driver_allocate,
      .copy_in = driver_copy_in,
      .copy_out = driver_copy_out,
      .allocate_shared = driver_allocate_shared,
      .run = driver_run,
  };
}
