#include "internal/call.h"
#include <unistd.h>

pid_t getpid(void) {
  return (pid_t)call_with_numbers(CGPU_OPCODE_GETPID, 0, 0, 0);
}
