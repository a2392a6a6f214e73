// Calls a form by its number. The file that includes this one has declared the functions.
#ifndef CGPU_TESTS_MATH_ROUNDED_EVALUATE_H
#define CGPU_TESTS_MATH_ROUNDED_EVALUATE_H

#include "functions.h"

union either {
  uint64_t bits;
  double as_double;
  float as_float;
};

ROUNDED_HELPER uint64_t evaluate(int form, struct arguments arguments) {
  const union either first = {arguments.first}, second = {arguments.second};
  const long long count = (long long)arguments.second;
  union either result = {0};
#define AS_CASES(name, shape, ...)                                                                 \
  case 2 * FUNCTION_##name:                                                                        \
    result.as_double = CALL_##shape(cr_##name, first.as_double, second.as_double, count);          \
    return result.bits;                                                                            \
  case 2 * FUNCTION_##name + 1:                                                                    \
    result.as_float = CALL_##shape(cr_##name##f, first.as_float, second.as_float, count);          \
    return (uint32_t)result.bits;
  switch (form) {
    ROUNDED_FUNCTIONS(AS_CASES)
  default:
    return 0;
  }
}

#endif
