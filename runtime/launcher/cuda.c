// An NVIDIA GPU as a target, through the CUDA driver.
#include "cuda.h"
#include "driver.h"
#include "guarded.h"
#include "outcome.h"
#include "timings.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  ATTRIBUTE_MULTIPROCESSORS = 16,
  ATTRIBUTE_THREADS_IN_EACH = 39,
  ATTRIBUTE_MAJOR = 75,
  ATTRIBUTE_MINOR = 76,
  CONTEXT_BLOCKING_SYNC = 4,
  CONTEXT_MAP_HOST = 8,
  PINNED_DEVICE_MAP = 2,
  LIMIT_STACK_SIZE = 0,
  JIT_ERROR_LOG = 5,
  JIT_ERROR_LOG_SIZE = 6,
  ERROR_UNSUPPORTED_PTX_VERSION = 222,
  LARGEST_DEFAULT_STACK_BYTES = 256 << 10,
};

static struct {
  int (*get_error_name)(int error, const char **name);
  int (*get_attribute)(int *value, int attribute, int device);
  int (*create_context)(void **context, unsigned flags, int device);
  int (*destroy_context)(void *context);
  int (*get_memory)(size_t *free_bytes, size_t *all_bytes);
  int (*set_limit)(int limit, size_t value);
  int (*load_module)(void **module, const void *image, unsigned count, int *options, void **values);
} cuda;

// sm_90a is {90, "a"}.
static struct processor {
  int number;
  char suffix[2];
} wanted;

// How many threads the chosen GPU holds at once.
static size_t resident_threads;

static const char *error_name(int error) {
  const char *name;
  return cuda.get_error_name(error, &name) == 0 ? name : "an unknown error";
}

static void bind_functions(void) {
  driver.error_name = error_name;
  BIND(driver.initialize, "cuInit");
  BIND(driver.count_devices, "cuDeviceGetCount");
  BIND(driver.get_device, "cuDeviceGet");
  BIND(driver.get_device_name, "cuDeviceGetName");
  BIND(driver.get_function, "cuModuleGetFunction");
  BIND(driver.allocate, "cuMemAlloc_v2");
  BIND(driver.allocate_pinned, "cuMemHostAlloc");
  BIND(driver.get_pinned_address, "cuMemHostGetDevicePointer_v2");
  BIND(driver.copy_in, "cuMemcpyHtoD_v2");
  BIND(driver.copy_out, "cuMemcpyDtoH_v2");
  BIND(driver.launch, "cuLaunchKernel");
  BIND(driver.synchronize, "cuCtxSynchronize");
  BIND(cuda.get_error_name, "cuGetErrorName");
  BIND(cuda.get_attribute, "cuDeviceGetAttribute");
  BIND(cuda.create_context, "cuCtxCreate_v2");
  BIND(cuda.destroy_context, "cuCtxDestroy_v2");
  BIND(cuda.get_memory, "cuMemGetInfo_v2");
  BIND(cuda.set_limit, "cuCtxSetLimit");
  BIND(cuda.load_module, "cuModuleLoadDataEx");
}

static struct processor read_processor(const struct image *image) {
  struct processor processor = {0};
  if (image->kind == IMAGE_PTX) {
    char *end;
    processor.number = (int)strtol(image_ptx_target(image) + sizeof "sm_" - 1, &end, 10);
    if (*end == 'a' || *end == 'f')
      processor.suffix[0] = *end;
  } else {
    // Version 8 of the cubin format moved the number up by one byte.
    const Elf64_Ehdr *header = image_header(image);
    int shift = header->e_ident[EI_ABIVERSION] >= 8 ? 8 : 0;
    processor.number = (int)(header->e_flags >> shift & 0xff);
  }
  return processor;
}

static bool can_run(int number) {
  if (wanted.suffix[0] == 'a')
    return number == wanted.number;
  bool is_tied_to_family = wanted.suffix[0] == 'f' || driver.image->kind == IMAGE_CUBIN;
  return number >= wanted.number && (!is_tied_to_family || number / 10 == wanted.number / 10);
}

static bool load_module(void) {
  char log[4096] = "";
  int options[] = {JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE};
  void *values[] = {log, (void *)(sizeof log - 1)};
  // The driver refuses machine code for another GPU or from a later CUDA. It then compiles the PTX.
  struct image compiled = image_machine_code(driver.image);
  if (compiled.size && cuda.load_module(&driver.module, compiled.bytes, 2, options, values) == 0)
    return true;
  if (driver.image->kind == IMAGE_PTX)
    timings_note_ptx();
  values[1] = (void *)(sizeof log - 1);
  int error = cuda.load_module(&driver.module, driver.image->bytes, 2, options, values);
  if (error == ERROR_UNSUPPORTED_PTX_VERSION)
    fail(STATUS_CANNOT_RUN, "the PTX in %s is newer than the CUDA driver; update the driver\n%s",
         driver.image->path, log);
  if (error && error != DRIVER_NO_BINARY_FOR_GPU)
    fail(STATUS_ERROR, "the CUDA driver refuses %s (%s); correct it and link it again%s%s",
         driver.image->path, error_name(error), *log ? "\n" : "", log);
  return !error;
}

static int attribute(int device, int which) {
  int value;
  driver_check(cuda.get_attribute(&value, which, device), "identify a GPU");
  return value;
}

static bool try_load(int ordinal, int device, struct refusal *refusal) {
  (void)ordinal;
  int major = attribute(device, ATTRIBUTE_MAJOR), minor = attribute(device, ATTRIBUTE_MINOR);
  (void)snprintf(refusal->text, sizeof refusal->text, "sm_%d%d", major, minor);
  if (!can_run(10 * major + minor))
    return false;
  resident_threads = (size_t)attribute(device, ATTRIBUTE_MULTIPROCESSORS) *
                     (size_t)attribute(device, ATTRIBUTE_THREADS_IN_EACH);
  void *context;
  driver_check(cuda.create_context(&context, CONTEXT_BLOCKING_SYNC | CONTEXT_MAP_HOST, device),
               "open the GPU");
  if (load_module())
    return true;
  driver_check(cuda.destroy_context(context), "close a GPU");
  return false;
}

// Room for every function's variables at once. The driver reserves a stack for each thread that
// the GPU could hold, however few are launched, so that is cut to a quarter of the free memory.
static size_t default_stack_bytes(void) {
  size_t free_bytes, all_bytes;
  driver_check(cuda.get_memory(&free_bytes, &all_bytes), "ask for the GPU's memory");
  size_t room = free_bytes / 4 / resident_threads;
  size_t wanted_bytes = DEFAULT_GPU_STACK_BYTES + image_ptx_frames(driver.image);
  room = room < LARGEST_DEFAULT_STACK_BYTES ? room : LARGEST_DEFAULT_STACK_BYTES;
  size_t bytes = (wanted_bytes < room ? wanted_bytes : room) / 1024 * 1024;
  return bytes > DEFAULT_GPU_STACK_BYTES ? bytes : DEFAULT_GPU_STACK_BYTES;
}

struct target open_cuda(struct image *image, const struct options *options) {
  wanted = read_processor(image);
  char wanted_name[32];
  (void)snprintf(wanted_name, sizeof wanted_name, "sm_%d%s", wanted.number, wanted.suffix);

  driver.name = "the CUDA driver";
  driver.prefix = "cu";
  driver.image = image;
  driver.shared_memory_flags = PINNED_DEVICE_MAP;
  driver.library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver.library)
    fail(STATUS_CANNOT_RUN,
         "%s needs %s, but there is no CUDA driver (%s); install NVIDIA's driver, or build for "
         "the host",
         image->path, wanted_name, dlerror());
  bind_functions();
  driver_choose_gpu(wanted_name, try_load);

  size_t stack_bytes = options->stack_bytes ? options->stack_bytes : default_stack_bytes();
  driver_check_stack(cuda.set_limit(LIMIT_STACK_SIZE, stack_bytes), stack_bytes);

  struct target target = driver_target();
  target.allocate_guarded = allocate_guarded_on_gpu;
  target.constructors = cuda_find_functions(&target, "__init_array_object_");
  target.destructors = cuda_find_functions(&target, "__fini_array_object_");
  return target;
}
