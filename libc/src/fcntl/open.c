#include "internal/call.h"
#include "internal/variadic.h"
#include <fcntl.h>

_Static_assert(O_DIRECTORY == CGPU_OPEN_DIRECTORY && O_NOFOLLOW == CGPU_OPEN_NOFOLLOW,
               "the flags are sent as they are");

int open(const char *path, int flags, ...) {
  struct variadic arguments;
  va_start(arguments.list, flags);
  int mode = flags & O_CREAT ? variadic_int(&arguments) : 0;
  va_end(arguments.list);
  return (int)call_on_path(CGPU_OPCODE_OPEN_DESCRIPTOR, path, flags, mode, 0);
}
