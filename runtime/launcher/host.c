// The host as a target: the image is a shared object, and a GPU's threads are real threads.
#define _GNU_SOURCE
#include "host_thread_locals.h"
#include "outcome.h"
#include "target.h"
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HAS_SANITIZER (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))

enum {
  DEFAULT_STACK_BYTES = 1 << 20,
  SMALLEST_STACK_BYTES = 128 << 10,
  SIGNAL_STACK_BYTES = 64 << 10,
  GUARD_BYTES = 1 << 20,
  // As on a GPU, as many whole blocks as fit run at once, and always at least one.
  RESIDENT_THREADS = 256,
  FEW_THREADS = 8,
};

typedef void entry_function(struct cgpu_launch *, const struct cgpu_host_thread *);

struct worker {
  pthread_t thread;
  entry_function *entry;
  struct cgpu_launch *launch;
  struct cgpu_host_thread position;
  uint32_t block_stride;
  char signal_stack[SIGNAL_STACK_BYTES];
};

static const struct image *loaded_image;
static void *library;
static size_t stack_bytes;

static void *map(size_t size, int protection) {
  void *memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    fail(STATUS_ERROR, "cannot map %zu bytes: %s; free some memory", size, strerror(errno));
  return memory;
}

static uint64_t host_allocate(size_t size) {
  return (uintptr_t)map(size, PROT_READ | PROT_WRITE);
}

static void host_copy_in(uint64_t to, const void *from, size_t size) {
  memcpy((void *)to, from, size);
}

static void host_copy_out(void *to, uint64_t from, size_t size) {
  memcpy(to, (const void *)from, size);
}

static void *host_allocate_shared(size_t size, uint64_t *address) {
  *address = host_allocate(size);
  return (void *)*address;
}

static struct region host_allocate_guarded(size_t size) {
  char *start = (char *)map(GUARD_BYTES + size + GUARD_BYTES, PROT_NONE) + GUARD_BYTES;
  if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0)
    return (struct region){0};
  return (struct region){(uintptr_t)start, size};
}

static void pause_briefly(void) {
  usleep(10);
}

// A crowd that woke more often would keep the server from running.
static void pause_in_crowd(void) {
  usleep(500);
}

static void take_signal_stack(struct worker *worker) {
  // The handler of a stack overflow needs a stack. A sanitizer brings its own.
  if (!HAS_SANITIZER)
    sigaltstack(&(stack_t){.ss_sp = worker->signal_stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
}

static void *work(void *argument) {
  struct worker *worker = argument;
  take_signal_stack(worker);
  struct cgpu_host_thread *position = &worker->position;
  for (; position->block <= position->last_block; position->block += worker->block_stride) {
    host_thread_locals_reset();
    worker->entry(worker->launch, position);
  }
  return NULL;
}

// Like a process's first thread, this one keeps its variables from the constructors to the end.
static struct {
  struct worker worker;
  bool is_started;
  sem_t has_work, is_done;
} first;

static void wait_for(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) {
  }
}

static void *work_as_first(void *unused) {
  (void)unused;
  take_signal_stack(&first.worker);
  host_thread_locals_reset();
  for (;;) {
    wait_for(&first.has_work);
    first.worker.entry(first.worker.launch, &first.worker.position);
    sem_post(&first.is_done);
  }
}

static void start(struct worker *worker, void *(*function)(void *), uint32_t count) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setguardsize(&attributes, GUARD_BYTES);
  int error = pthread_create(&worker->thread, &attributes, function, worker);
  if (error)
    fail(STATUS_ERROR, "cannot start %u threads: %s; lower --threads or --stack", count,
         strerror(error));
  pthread_attr_destroy(&attributes);
}

// Hands the first block of `worker` to the first thread.
static void start_first(struct worker *worker, uint32_t count) {
  if (!first.is_started) {
    sem_init(&first.has_work, 0, 0);
    sem_init(&first.is_done, 0, 0);
    start(&first.worker, work_as_first, count);
    first.is_started = true;
  }
  first.worker.entry = worker->entry;
  first.worker.launch = worker->launch;
  first.worker.position = worker->position;
  worker->position.block += worker->block_stride;
  sem_post(&first.has_work);
}

static void host_run(const char *entry_point, uint32_t blocks, uint32_t threads, uint64_t launch) {
  entry_function *entry = (entry_function *)dlsym(library, entry_point);
  if (!entry)
    fail_without_entry_point(loaded_image, entry_point);
  uint32_t resident_blocks = threads < RESIDENT_THREADS ? RESIDENT_THREADS / threads : 1;
  uint32_t count = threads * (blocks < resident_blocks ? blocks : resident_blocks);
  struct worker *workers = allocate(count * sizeof *workers);

  void (*pause)(void) = count > FEW_THREADS ? pause_in_crowd : pause_briefly;

  for (uint32_t index = 0; index < count; index++) {
    struct worker *worker = &workers[index];
    worker->entry = entry;
    worker->launch = (struct cgpu_launch *)launch;
    worker->block_stride = resident_blocks;
    worker->position = (struct cgpu_host_thread){.thread = index % threads,
                                                 .last_thread = threads - 1,
                                                 .block = index / threads,
                                                 .last_block = blocks - 1,
                                                 .pause = pause};
    if (index == 0)
      start_first(worker, count);
    else
      start(worker, work, count);
  }
  wait_for(&first.is_done);
  bool has_later_blocks = blocks > resident_blocks;
  if (has_later_blocks)
    start(&workers[0], work, count);
  for (uint32_t index = has_later_blocks ? 0 : 1; index < count; index++)
    pthread_join(workers[index].thread, NULL);
  free(workers);
}

// dlopen would run the constructors before there is a channel, so this empties the image's list of
// them and returns it, relative to the image's base, for crt1 to run.
static struct cgpu_function_list take_functions(struct image *image, Elf64_Sxword address_tag,
                                                Elf64_Sxword size_tag) {
  const Elf64_Shdr *section = image_find_section(image, SHT_DYNAMIC);
  if (!section)
    fail(STATUS_ERROR, "%s is not a shared object; link it with -shared", image->path);
  Elf64_Dyn *entries =
      image_range(image, section->sh_offset, section->sh_size, _Alignof(Elf64_Dyn));
  struct cgpu_function_list list = {0};
  for (size_t index = 0; index < section->sh_size / sizeof *entries; index++) {
    if (entries[index].d_tag == address_tag) {
      list.address = entries[index].d_un.d_ptr;
    } else if (entries[index].d_tag == size_tag) {
      list.count = entries[index].d_un.d_val / sizeof(uint64_t);
      entries[index].d_un.d_val = 0;
    }
  }
  return list;
}

// Returns the image's base address. The path has the process's number, not "self", so that a
// debugger or a sanitizer's symbolizer can open it too.
static uint64_t load(const struct image *image) {
  int file = memfd_create("cgpu-image", MFD_CLOEXEC);
  if (file < 0 || write(file, image->bytes, image->size) != (ssize_t)image->size)
    fail(STATUS_ERROR, "cannot copy %s: %s; free some memory", image->path, strerror(errno));
  char path[64];
  (void)snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), file);
  library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  struct link_map *mapping;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, (void *)&mapping) != 0)
    fail(STATUS_ERROR,
         "cannot load %s: %s; link it for this machine with -shared, crt1.o and the library",
         image->path, dlerror());
  host_thread_locals_find(library);
  return mapping->l_addr;
}

static void report_signals(void) {
  report_signal(SIGILL, STATUS_TRAP, "the program trapped (SIGILL); look for a failed check");
  report_signal(SIGTRAP, STATUS_TRAP, "the program trapped (SIGTRAP); look for a failed check");
  // A sanitizer handles the others, and has more to say about them.
  if (HAS_SANITIZER)
    return;
  report_signal(SIGFPE, STATUS_TRAP, "the program trapped (SIGFPE); look for a division by zero");
  report_signal(SIGSEGV, STATUS_FAULT,
                "the program had a memory fault (SIGSEGV); check its pointers, or raise --stack");
  report_signal(SIGBUS, STATUS_FAULT,
                "the program had a memory fault (SIGBUS); check its pointers, or raise --stack");
}

struct target open_host(struct image *image, const struct options *options) {
  loaded_image = image;
  stack_bytes = options->stack_bytes ? options->stack_bytes : DEFAULT_STACK_BYTES;
  if (stack_bytes < SMALLEST_STACK_BYTES)
    stack_bytes = SMALLEST_STACK_BYTES;
  struct target target = {
      .allocate = host_allocate,
      .copy_in = host_copy_in,
      .copy_out = host_copy_out,
      .allocate_shared = host_allocate_shared,
      .allocate_guarded = host_allocate_guarded,
      .run = host_run,
      .constructors = take_functions(image, DT_INIT_ARRAY, DT_INIT_ARRAYSZ),
      .destructors = take_functions(image, DT_FINI_ARRAY, DT_FINI_ARRAYSZ),
  };
  uint64_t base = load(image);
  target.constructors.address += base;
  target.destructors.address += base;
  report_signals();
  return target;
}
