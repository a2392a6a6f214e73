#include "temporary.h"
#include <fcntl.h>
#include <stdlib.h>

int mkstemp(char *pattern) {
  return temporary_create(pattern, CGPU_OPCODE_OPEN_DESCRIPTOR, O_RDWR | O_CREAT | O_EXCL,
                          S_IRUSR | S_IWUSR);
}
