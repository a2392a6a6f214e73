// The correctly rounded functions, and seeded arguments for them. Only integers are used, so every
// processor and language makes the same ones, whatever its flags.
#ifndef CGPU_TESTS_MATH_ROUNDED_FUNCTIONS_H
#define CGPU_TESTS_MATH_ROUNDED_FUNCTIONS_H

#include <stdbool.h>
#include <stdint.h>

#ifndef ROUNDED_HELPER
#define ROUNDED_HELPER static inline __attribute__((unused))
#endif

// Each with what it takes, and the binary exponents between which its first argument is usual.
// clang-format off
#define ROUNDED_FUNCTIONS(X)                                                                       \
  X(exp, ONE, -9, 9)      X(exp2, ONE, -9, 10)    X(exp10, ONE, -9, 8)                             \
  X(expm1, ONE, -12, 9)   X(exp2m1, ONE, -12, 10) X(exp10m1, ONE, -12, 8)                          \
  X(log, ONE, -4, 4)      X(log2, ONE, -4, 4)     X(log10, ONE, -4, 4)                             \
  X(log1p, ONE, -12, 4)   X(log2p1, ONE, -12, 4)  X(log10p1, ONE, -12, 4)                          \
  X(sin, ONE, -9, 28)     X(cos, ONE, -9, 28)     X(tan, ONE, -9, 28)                              \
  X(sinpi, ONE, -10, 8)   X(cospi, ONE, -10, 8)   X(tanpi, ONE, -10, 8)                            \
  X(asin, ONE, -9, -1)    X(acos, ONE, -9, -1)    X(atan, ONE, -9, 9)    X(atan2, TWO, -6, 6)      \
  X(asinpi, ONE, -9, -1)  X(acospi, ONE, -9, -1)  X(atanpi, ONE, -9, 9)  X(atan2pi, TWO, -6, 6)    \
  X(sinh, ONE, -10, 9)    X(cosh, ONE, -10, 9)    X(tanh, ONE, -10, 4)                             \
  X(asinh, ONE, -12, 9)   X(acosh, ONE, 0, 9)     X(atanh, ONE, -12, -1)                           \
  X(sqrt, ONE, -4, 4)     X(rsqrt, ONE, -4, 4)    X(cbrt, ONE, -4, 4)    X(hypot, TWO, -6, 6)      \
  X(pow, TWO, -6, 6)      X(powr, TWO, -6, 6)                                                      \
  X(pown, COUNT, -4, 4)   X(rootn, COUNT, -9, 9)  X(compoundn, COUNT, -12, 4)                      \
  X(erf, ONE, -4, 2)      X(erfc, ONE, -4, 4)     X(tgamma, ONE, -4, 7)  X(lgamma, ONE, -4, 7)
// clang-format on

// Each calls a function, with those of its arguments that a function of that shape takes.
#define CALL_ONE(function, first, second, count) function(first)
#define CALL_TWO(function, first, second, count) function(first, second)
#define CALL_COUNT(function, first, second, count) function(first, count)

enum shape { SHAPE_ONE, SHAPE_TWO, SHAPE_COUNT };

#define AS_NUMBER(name, ...) FUNCTION_##name,
enum { ROUNDED_FUNCTIONS(AS_NUMBER) FUNCTION_COUNT };

// The `double` or the `float` form of a function. Form 2n + 1 is the second of function n.
enum { FORM_COUNT = 2 * FUNCTION_COUNT };

// The bits of each. The second may be a count.
struct arguments {
  uint64_t first, second;
};

struct usual {
  enum shape shape;
  int lowest, highest;
};

ROUNDED_HELPER bool is_float_form(int form) {
  return form % 2;
}

ROUNDED_HELPER struct usual usual_for(int form) {
#define AS_USUAL(name, shape, lowest, highest) {SHAPE_##shape, lowest, highest},
  static const struct usual all[] = {ROUNDED_FUNCTIONS(AS_USUAL)};
  return all[form / 2];
}

ROUNDED_HELPER uint64_t scrambled(uint64_t value) {
  value = (value ^ value >> 32) * 0x9e3779b97f4a7c15U + 1;
  value = (value ^ value >> 29) * 0xd1342543de82ef95U;
  return value ^ value >> 32;
}

ROUNDED_HELPER uint64_t seeded_real(uint64_t seed, bool is_float, int lowest, int highest) {
  const int digits = is_float ? 23 : 52, bias = is_float ? 127 : 1023;
  const uint64_t unit = (uint64_t)1 << digits, infinity = (2 * bias + 1) * unit, one = bias * unit;
  const uint64_t choice = scrambled(seed), noise = scrambled(choice);
  const uint64_t sign = (choice >> 4) % 4 == 0 ? infinity + unit : 0;
  const uint32_t pick = (uint32_t)(choice >> 32),
                 length = (uint32_t)(choice >> 8 & 0xffff) % digits;
  const uint64_t usual = (bias + lowest + pick % (highest - lowest + 1)) * unit;
  const uint64_t fraction = noise % unit;
  switch (choice % 16) {
  case 0:
  case 1:
    return sign | noise % infinity;
  case 2:
  case 3:
    return sign | (bias - 64 + pick % 128) * unit | fraction;
  case 4:
    return sign | (pick % 2 ? one + (fraction >> length) : one - (fraction >> length));
  case 5: // Few bits give exact results, and ties.
    return sign | usual | fraction >> length << length;
  case 6: // A small integer or a simple fraction, or beside one.
    return sign | ((usual | fraction >> (digits - 3) << (digits - 3)) + (length % 5 == 3) -
                   (length % 5 == 4));
  case 7:
    return sign | (pick % 2 ? fraction >> length : infinity - 1 - (fraction >> length));
  case 8:
    return sign | (pick % 4 == 0   ? 0
                   : pick % 4 == 1 ? infinity + length % 2
                                   : one + length % 3 * unit - unit);
  default:
    return sign | usual | fraction;
  }
}

ROUNDED_HELPER uint64_t seeded_count(uint64_t seed) {
  const uint64_t choice = scrambled(seed);
  const uint64_t size =
      scrambled(choice) >> (choice % 4 ? 58 + (choice >> 8) % 5 : (choice >> 8) % 64);
  return choice >> 63 ? -size : size;
}

ROUNDED_HELPER struct arguments seeded_arguments(int form, uint64_t index) {
  const struct usual usual = usual_for(form);
  const uint64_t seed = 2 * (index * FORM_COUNT + form);
  struct arguments made = {seeded_real(seed, is_float_form(form), usual.lowest, usual.highest), 0};
  if (usual.shape == SHAPE_TWO)
    made.second = seeded_real(seed + 1, is_float_form(form), usual.lowest, usual.highest);
  if (usual.shape == SHAPE_COUNT)
    made.second = seeded_count(seed + 1);
  return made;
}

// A form's digest is that of its results for this many seeded arguments.
enum { DIGESTED_RESULTS = 200 };

ROUNDED_HELPER uint64_t digest_with(uint64_t digest, uint64_t result) {
  return scrambled(digest) + result;
}

struct known_result {
  int form;
  struct arguments arguments;
  uint64_t result;
};

#endif
