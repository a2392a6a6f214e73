// The kinds of number that the correctly rounded functions and their tables are made of.
#ifndef CGPU_INTERNAL_MATH_NUMBERS_H
#define CGPU_INTERNAL_MATH_NUMBERS_H

#include <stdint.h>

// The sum of two doubles. Unless a comment says otherwise, `low` is within a few units of the last
// place of `high`.
struct pair {
  double high, low;
};

enum angle_unit { RADIANS, HALF_TURNS };
enum circular { SINE, COSINE, TANGENT };

enum { WIDE_WORDS = 8, WIDE_BITS = 32 * WIDE_WORDS };

// A fraction in [1/2, 1), or zero, times 2^exponent. The lowest word comes first.
struct wide {
  uint32_t words[WIDE_WORDS];
  int exponent;
  int negative;
};

// Lanes that read different entries of a table wait for each other, so this takes all 16 bytes of
// one with one instruction.
typedef double table_entry __attribute__((vector_size(16), may_alias));
#define TABLE_ENTRY(table, index)                                                                  \
  __builtin_bit_cast(__typeof__((table)[0]), *(const table_entry *)&(table)[index])

// The number power * e^excess.
struct power_step {
  double power, excess;
};

struct logarithm_step {
  double reciprocal, logarithm;
};

struct erf_step {
  double value, slope;
};

#endif
