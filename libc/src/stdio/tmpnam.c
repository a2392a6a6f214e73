#include "internal/null_default.h"
#include "src/stdlib/temporary.h"
#include <stdio.h>

WITH_NULL_DEFAULT char *tmpnam(char *path) {
  static char own[L_tmpnam];
  path = strcpy(path ? path : own, P_tmpdir "/fileXXXXXX");
  int earlier = errno;
  for (int attempt = 0; attempt < TEMPORARY_ATTEMPTS && temporary_draw(path); attempt++) {
    struct cgpu_status status;
    if (call_fetch(CGPU_OPCODE_STAT, &status, path, false) < 0 && errno == ENOENT) {
      errno = earlier;
      return path;
    }
  }
  return NULL;
}
