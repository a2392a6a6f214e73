// The bases of the exponentials and the logarithms.
#ifndef CGPU_INTERNAL_MATH_BASE_H
#define CGPU_INTERNAL_MATH_BASE_H

#include "pair.h"
#include "tables.h"
#include "wide.h"

enum base { BASE_E, BASE_TWO, BASE_TEN };

// value * log(base).
MATH_INLINE struct pair base_to_natural(enum effort effort, enum base base, double value) {
  if (base == BASE_E)
    return pair_of(value);
  return pair_times(effort, base == BASE_TWO ? PAIR_LOG_TWO : PAIR_LOG_TEN, value);
}

// value / log(base). The value may have a large low part.
MATH_INLINE struct pair base_from_natural(enum effort effort, enum base base, struct pair value) {
  if (base == BASE_E)
    return value;
  struct pair factor = base == BASE_TWO ? PAIR_INVERSE_LOG_TWO : PAIR_INVERSE_LOG_TEN;
  return pair_multiply(effort, effort == FULL ? pair_tidied(effort, value) : value, factor);
}

MATH_INLINE void wide_to_natural(struct wide *desk, enum slot value, enum base base) {
  const struct wide *factor = base == BASE_TWO ? &WIDE_LOG_TWO : &WIDE_LOG_TEN;
  if (base != BASE_E)
    wide_multiply(desk, value, value, wide_constant(desk, factor));
}

MATH_INLINE void wide_from_natural(struct wide *desk, enum slot value, enum base base) {
  const struct wide *factor = base == BASE_TWO ? &WIDE_INVERSE_LOG_TWO : &WIDE_INVERSE_LOG_TEN;
  if (base != BASE_E)
    wide_multiply(desk, value, value, wide_constant(desk, factor));
}

#endif
