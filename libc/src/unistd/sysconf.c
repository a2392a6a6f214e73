#include "internal/channel_layout.h"
#include <errno.h>
#include <unistd.h>

long sysconf(int name) {
  switch (name) {
  case _SC_CLK_TCK:
    return 100;
  case _SC_OPEN_MAX:
    return CGPU_DESCRIPTORS;
  case _SC_PAGESIZE:
    return 4096;
  case _SC_NPROCESSORS_CONF:
  case _SC_NPROCESSORS_ONLN:
    return 1; // A program cannot start a thread to run on another.
  default:
    errno = EINVAL;
    return -1;
  }
}
