// The kinds of number that the correctly rounded functions and their tables are made of.
#ifndef CGPU_INTERNAL_MATH_NUMBERS_H
#define CGPU_INTERNAL_MATH_NUMBERS_H

#include <stdint.h>

// The sum of two doubles. Unless a comment says otherwise, `low` is within a few units of the last
// place of `high`.
struct pair {
  double high, low;
};

enum { WIDE_WORDS = 8, WIDE_BITS = 32 * WIDE_WORDS };

// A fraction in [1/2, 1), or zero, times 2^exponent. The lowest word comes first.
struct wide {
  uint32_t words[WIDE_WORDS];
  int exponent;
  int negative;
};

struct logarithm_step {
  double reciprocal, logarithm;
};

#endif
