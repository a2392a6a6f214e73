#include "internal/call.h"
#include "internal/variadic.h"
#include <fcntl.h>

int fcntl(int descriptor, int command, ...) {
  bool has_argument =
      command == F_DUPFD || command == F_DUPFD_CLOEXEC || command == F_SETFD || command == F_SETFL;
  struct variadic arguments;
  va_start(arguments.list, command);
  int argument = has_argument ? variadic_int(&arguments) : 0;
  va_end(arguments.list);
  return (int)call_with_numbers(CGPU_OPCODE_FCNTL, descriptor, command, argument);
}
