// The headers of POSIX that hold only types and macros, and those that must be absent.
#include <alloca.h>
#include <endian.h>
#include <limits.h>
#include <sys/param.h>
#include <sys/time.h>
#include <sys/types.h>

#include "harness/test.h"

#ifndef TEST_ON_GLIBC
#if __has_include(<pthread.h>) || __has_include(<spawn.h>) || __has_include(<sys/wait.h>) ||       \
    __has_include(<sys/socket.h>) || __has_include(<netdb.h>) || __has_include(<threads.h>)
#error "a program must be able to tell that there are no processes, sockets or threads"
#endif
#endif

_Static_assert(sizeof(off_t) == 8 && (off_t)-1 < 0 && sizeof(mode_t) == 4 && (pid_t)-1 < 0, "");
// NOLINTNEXTLINE(misc-redundant-expression): a right macro expands to the value beside it.
_Static_assert(PATH_MAX == 4096 && MAXPATHLEN == PATH_MAX && BYTE_ORDER == LITTLE_ENDIAN, "");
_Static_assert(MIN(1, 2) == 1 && MAX(1, 2) == 2 && howmany(9, 4) == 3 && roundup(9, 4) == 12, "");

TEST(the_macros_of_posix_compute) {
  uint32_t *word = alloca(sizeof *word);
  *word = htobe32(0x61626364);
  CHECK(le32toh(*word) == 0x64636261);
  CHECK(be16toh(0x0102) == 0x0201 && be64toh(1) == 1UL << 56);
  struct timeval early = {1, 900000}, late = {3, 200000}, result;
  timersub(&late, &early, &result);
  CHECK(result.tv_sec == 1 && result.tv_usec == 300000 && timercmp(&result, &early, <));
  timeradd(&result, &early, &result);
  CHECK(result.tv_sec == 3 && result.tv_usec == 200000);
}
