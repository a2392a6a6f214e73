// Start-up code for a direct program. The launcher runs three entry points in turn, each to its
// end, and gives each the same `struct cgpu_launch`:
//
//   __cgpu_begin  in one thread: attaches the channel and runs the constructors
//   __cgpu_main   in every thread: runs main, and keeps the first status that is not zero
//   __cgpu_end    in one thread: runs the handlers of atexit, and then the destructors
//
// On a GPU they are kernels. On the host they are exported functions, called from real threads,
// with the thread's position as a second argument.
//
// LLVM's own init and fini kernels are not used: Clang 19's for NVIDIA skips a lone destructor.
#include "internal/channel_state.h"
#include "internal/environment.h"
#include "internal/finalizers.h"
#include "internal/launch.h"
#include "internal/thread_state.h"
#include "thread_locals.h"

#if defined(__NVPTX__)
#define ENTRY_POINT __attribute__((nvptx_kernel, visibility("protected")))
#elif defined(__AMDGCN__)
#define ENTRY_POINT __attribute__((amdgpu_kernel, visibility("protected")))
#endif

#ifdef ENTRY_POINT
// A link runs constructors ahead of time where it can, on the first values of variables. It must
// not take this one for known, or a constructor's `puts` would find no channel and be dropped.
__attribute__((used, retain)) struct channel_state __cgpu_channel;
#endif

typedef void (*function)(void);

int main(int argument_count, char **arguments, char **environment);

#ifdef __AMDGCN__
// The linker defines these. For other targets it does not, and the launcher finds the functions.
// Not const, which would be another address space than LLVM's own kernels expect of these names.
extern function __init_array_start[], __init_array_end[];
extern function __fini_array_start[], __fini_array_end[];

static struct cgpu_function_list list_between(const function *start, const function *end) {
  return (struct cgpu_function_list){(uintptr_t)start,
                                     ((uintptr_t)end - (uintptr_t)start) / sizeof(function)};
}
#endif

static void begin(struct cgpu_launch *launch) {
  if (!channel_attach((struct cgpu_channel *)launch->channel))
    return;
#ifdef __AMDGCN__
  launch->constructors = list_between(__init_array_start, __init_array_end);
  launch->destructors = list_between(__fini_array_start, __fini_array_end);
#endif
  __cgpu_first_environment = (char **)launch->environment;
  __cgpu_destructors.address = launch->destructors.address;
  __cgpu_destructors.count = launch->destructors.count;
  thread_state_clear();
  thread_locals_begin(launch);
  const function *constructors = (const function *)launch->constructors.address;
  for (uint64_t index = 0; index < launch->constructors.count; index++)
    constructors[index]();
}

static void run_main(struct cgpu_launch *launch) {
  thread_state_clear();
  thread_locals_enter(launch);
  int32_t status =
      main(launch->argument_count, (char **)launch->arguments, (char **)launch->environment);
  int32_t success = 0;
  // Only the low byte is an exit status, so 256 must not hide another thread's 1.
  if ((status & 0xff) != 0)
    __atomic_compare_exchange_n(&launch->status, &success, status, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
}

static void end(const struct cgpu_launch *launch) {
  (void)launch;
  thread_state_clear();
  finalizers_run();
}

#ifdef ENTRY_POINT

// NOLINTBEGIN(clang-analyzer-core.StackAddressEscape): what names the arena ends with the kernel.
ENTRY_POINT void __cgpu_begin(struct cgpu_launch *launch) {
  THREAD_STATE_KEEP_ARENA();
  begin(launch);
}

ENTRY_POINT void __cgpu_main(struct cgpu_launch *launch) {
  THREAD_STATE_KEEP_ARENA();
  run_main(launch);
}

ENTRY_POINT void __cgpu_end(struct cgpu_launch *launch) {
  THREAD_STATE_KEEP_ARENA();
  end(launch);
}
// NOLINTEND(clang-analyzer-core.StackAddressEscape)

#else

#define EXPORTED __attribute__((visibility("default")))

// Field by field: an unoptimised copy of the whole would call memcpy, which may not be linked.
static void take_position(const struct cgpu_host_thread *position) {
  __cgpu_host_thread.thread = position->thread;
  __cgpu_host_thread.last_thread = position->last_thread;
  __cgpu_host_thread.block = position->block;
  __cgpu_host_thread.last_block = position->last_block;
  __cgpu_host_thread.pause = position->pause;
}

EXPORTED void __cgpu_begin(struct cgpu_launch *launch, const struct cgpu_host_thread *position) {
  take_position(position);
  begin(launch);
}

EXPORTED void __cgpu_main(struct cgpu_launch *launch, const struct cgpu_host_thread *position) {
  take_position(position);
  run_main(launch);
}

EXPORTED void __cgpu_end(struct cgpu_launch *launch, const struct cgpu_host_thread *position) {
  take_position(position);
  end(launch);
}

#endif
