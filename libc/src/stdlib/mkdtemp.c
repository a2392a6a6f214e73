#include "temporary.h"
#include <stdlib.h>
#include <sys/stat.h>

char *mkdtemp(char *pattern) {
  return temporary_create(pattern, CGPU_OPCODE_MKDIR, S_IRWXU, 0) == 0 ? pattern : NULL;
}
