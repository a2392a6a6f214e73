#include <stdlib.h>

// Three steps of C's sample generator, which give 11, 10 and 10 bits: glibc's sequence.
int rand_r(unsigned *state) {
  unsigned result = 0;
  for (int step = 0; step < 3; step++) {
    *state = *state * 1103515245 + 12345;
    result = result << 10 | (*state >> 16 & (step == 0 ? 0x7ff : 0x3ff));
  }
  return (int)result;
}
