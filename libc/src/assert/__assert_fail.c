#include "internal/failure.h"
#include "internal/gpu/driver.h"
#include "internal/request.h"
#include "src/signal/handlers.h"
#include <assert.h>
#include <cgpu.h>

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
  // In a program that never attaches, link-time optimisation drops the first branch. Both end in
  // one trap, since LLVM 22 cannot compile a call for gfx1100 that is placed after another.
  if (cgpu_is_attached()) {
    struct channel_message message;
    channel_begin(&message, CGPU_OPCODE_ASSERT, 0);
    failure_send(&message, line, CGPU_CONTINUES);
    request_add_string(&message, condition, CGPU_CONTINUES);
    request_add_string(&message, file, CGPU_CONTINUES);
    request_add_string(&message, function ? function : "", CGPU_ENDS_AND_WAITS);
  } else if (GPU_DRIVER_PRINTS) {
    gpu_driver_fail(condition, file, line, function, sizeof(char));
  }
  signal_before_abort();
  __builtin_trap();
}
