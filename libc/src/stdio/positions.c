// The other forms of fseek and ftell, whose `long` has 64 bits.
#include <stdio.h>

int fgetpos(FILE *restrict file, fpos_t *restrict position) {
  long offset = ftell(file);
  if (offset < 0)
    return -1;
  *position = (fpos_t){.__offset = offset};
  return 0;
}

int fseeko(FILE *file, off_t offset, int origin) {
  return fseek(file, offset, origin);
}

int fsetpos(FILE *file, const fpos_t *position) {
  return fseek(file, position->__offset, SEEK_SET);
}

off_t ftello(FILE *file) {
  return ftell(file);
}

void rewind(FILE *file) {
  (void)fseek(file, 0, SEEK_SET);
  clearerr(file);
}
