// An AMD GPU as a target, through HIP.
#define _GNU_SOURCE
#include "driver.h"
#include "guarded.h"
#include "outcome.h"
#include <dlfcn.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
  PINNED_MAPPED = 2,
  PINNED_COHERENT = 0x40000000,
  LIMIT_STACK_SIZE = 0,
  ERROR_UNSUPPORTED_LIMIT = 215,
  ERROR_INVALID_KERNEL_FILE = 218,
  ERROR_SHARED_OBJECT_INIT_FAILED = 303,
};

static struct {
  int (*get_version)(int *version);
  int (*set_device)(int ordinal);
  int (*load_module)(void **module, const void *image);
} hip;

// The plain name comes only with HIP's development files.
static void *open_library(void) {
  static const char *const names[] = {"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                                      "libamdhip64.so.5"};
  void *library = NULL;
  for (size_t index = 0; !library && index < sizeof names / sizeof *names; index++)
    library = dlopen(names[index], RTLD_NOW);
  return library;
}

static void bind_functions(void) {
  BIND(driver.error_name, "hipGetErrorName");
  BIND(driver.initialize, "hipInit");
  BIND(driver.count_devices, "hipGetDeviceCount");
  BIND(driver.get_device, "hipDeviceGet");
  BIND(driver.get_device_name, "hipDeviceGetName");
  BIND(driver.get_function, "hipModuleGetFunction");
  BIND(driver.allocate, "hipMalloc");
  BIND(driver.allocate_pinned, "hipHostMalloc");
  BIND(driver.get_pinned_address, "hipHostGetDevicePointer");
  BIND(driver.copy_in, "hipMemcpyHtoD");
  BIND(driver.copy_out, "hipMemcpyDtoH");
  BIND(driver.launch, "hipModuleLaunchKernel");
  BIND(driver.synchronize, "hipDeviceSynchronize");
  BIND(hip.get_version, "hipRuntimeGetVersion");
  BIND(hip.set_device, "hipSetDevice");
  BIND(hip.load_module, "hipModuleLoadData");
}

// Finds `text` in the code object's metadata, a MessagePack document in a note.
static char *find_in_metadata(const struct image *image, const char *text) {
  const Elf64_Shdr *note = image_find_section(image, SHT_NOTE);
  if (!note)
    return NULL;
  return memmem(image_range(image, note->sh_offset, note->sh_size, 1), note->sh_size, text,
                strlen(text));
}

static void read_processor(const struct image *image, char *name, size_t size) {
  static const char triple[] = "amdgcn-amd-amdhsa--";
  const char *found = find_in_metadata(image, triple);
  const char *processor = found ? found + strlen(triple) : "an AMD GPU";
  size_t length =
      found ? strspn(processor, "abcdefghijklmnopqrstuvwxyz0123456789:+-") : strlen(processor);
  (void)snprintf(name, size, "%.*s", (int)length, processor);
}

// HIP runs a kernel of kind "init" as it loads a module, before there is a channel, and crt1 would
// then run the constructors a second time. A kind that HIP does not know makes an ordinary kernel.
static void disarm_kernel(struct image *image, const char *kind_entry) {
  static const char inert_kind[4] = {'n', 'o', 'n', 'e'};
  char *entry = find_in_metadata(image, kind_entry);
  if (entry)
    memcpy(entry + strlen(kind_entry) - sizeof inert_kind, inert_kind, sizeof inert_kind);
}

static bool try_load(int ordinal, int device, struct refusal *refusal) {
  (void)device;
  driver_check(hip.set_device(ordinal), "open a GPU");
  int error = hip.load_module(&driver.module, driver.image->bytes);
  if (error == DRIVER_NO_BINARY_FOR_GPU || error == ERROR_INVALID_KERNEL_FILE ||
      error == ERROR_SHARED_OBJECT_INIT_FAILED) {
    (void)snprintf(refusal->text, sizeof refusal->text, "%s", driver.error_name(error));
    return false;
  }
  if (error)
    fail(STATUS_ERROR, "HIP refuses %s (%s); correct it and link it again", driver.image->path,
         driver.error_name(error));
  return true;
}

// Until 6.2, HIP accepts a larger stack than this, and then launches with this much.
static void warn_of_stack_cap(size_t stack_bytes) {
  enum { CAP = 16 << 10, FIRST_WITHOUT_CAP = 60300000 };
  int version = 0;
  driver_check(hip.get_version(&version), "read HIP's version");
  if (version < FIRST_WITHOUT_CAP && stack_bytes > CAP)
    (void)fprintf(stderr,
                  "cgpu-launch: warning: this HIP gives a thread at most %d bytes of stack; for "
                  "more, install a ROCm later than 6.2\n",
                  CAP);
}

// Older releases of HIP cannot set the stack's size, which is an error only if it was asked for.
static void set_stack(size_t requested_bytes) {
  int (*set_limit)(int limit, size_t value) =
      (int (*)(int, size_t))dlsym(driver.library, "hipDeviceSetLimit");
  size_t stack_bytes = requested_bytes ? requested_bytes : DEFAULT_GPU_STACK_BYTES;
  warn_of_stack_cap(stack_bytes);
  int error = set_limit ? set_limit(LIMIT_STACK_SIZE, stack_bytes) : ERROR_UNSUPPORTED_LIMIT;
  if (error != ERROR_UNSUPPORTED_LIMIT)
    driver_check_stack(error, stack_bytes);
  else if (requested_bytes)
    fail(STATUS_ERROR, "this HIP cannot set the stack's size; update it, or leave out --stack");
}

struct target open_hip(struct image *image, const struct options *options) {
  if ((uint64_t)options->blocks * options->threads > UINT32_MAX)
    fail(STATUS_ERROR, "an AMD GPU runs at most %" PRIu32 " threads in a launch; lower --blocks",
         UINT32_MAX);
  char wanted[64];
  read_processor(image, wanted, sizeof wanted);
  disarm_kernel(image, "\xa5.kind\xa4init");
  disarm_kernel(image, "\xa5.kind\xa4"
                       "fini");

  driver.name = "HIP";
  driver.prefix = "hip";
  driver.image = image;
  driver.shared_memory_flags = PINNED_MAPPED | PINNED_COHERENT;
  driver.library = open_library();
  if (!driver.library)
    fail(STATUS_CANNOT_RUN,
         "%s needs %s, but there is no HIP library (%s); install ROCm and put its lib folder in "
         "LD_LIBRARY_PATH, or build for the host",
         image->path, wanted, dlerror());
  bind_functions();
  driver_choose_gpu(wanted, try_load);
  set_stack(options->stack_bytes);
  // ROCm may answer a kernel's trap or fault by printing which it was and calling abort.
  report_signal(SIGABRT, STATUS_TRAP,
                "HIP aborted, as it does when the program trapped or had a memory fault; "
                "see its message above");
  // The interpreter answers a memory fault with this signal.
  report_signal(SIGSEGV, STATUS_FAULT,
                "the program or HIP had a memory fault; check its pointers, or raise --stack");
  struct target target = driver_target();
  target.allocate_guarded = allocate_guarded_on_gpu;
  return target;
}
