#include <stdio.h>

void setbuf(FILE *restrict file, char *restrict buffer) {
  (void)setvbuf(file, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}
