// NaNs and their payloads.
#include <math.h>

#include "internal/math/real.h"

#define QUIET_BIT ((uint64_t)1 << 51)
#define FLOAT_QUIET_BIT ((uint32_t)1 << 22)

// The number that is all of `text`, or else 0. It may be decimal, octal or hexadecimal.
MATH_APART uint64_t payload_in(const char *text) {
  unsigned base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : 8;
  uint64_t payload = 0;
  for (text += base == 16 ? 2 : 0; *text != '\0'; text++) {
    unsigned letter = (unsigned)(*text | 0x20) - 'a', digit = (unsigned)*text - '0';
    digit = digit < 10 ? digit : letter < 6 ? letter + 10 : base;
    if (digit >= base)
      return 0;
    payload = payload > (UINT64_MAX - digit) / base ? UINT64_MAX : payload * base + digit;
  }
  return payload;
}

// The fraction of a NaN with this payload, or 0 if there is none.
MATH_INLINE uint64_t payload_fraction(double payload, uint64_t quiet_bit, bool is_quiet) {
  if (!real_is_between(payload, 0, (double)quiet_bit) || (double)(uint64_t)payload != payload)
    return 0;
  return (uint64_t)payload | (is_quiet ? quiet_bit : 0);
}

MATH_INLINE int payload_set(double *result, double payload, bool is_quiet) {
  uint64_t fraction = payload_fraction(payload, QUIET_BIT, is_quiet);
  *result = real_from_bits(fraction ? REAL_INFINITY_BITS | fraction : 0);
  return !fraction;
}

MATH_INLINE int payload_set_float(float *result, float payload, bool is_quiet) {
  uint32_t fraction = (uint32_t)payload_fraction(real_widen(payload), FLOAT_QUIET_BIT, is_quiet);
  *result = real_float_from_bits(fraction ? 0x7f800000 | fraction : 0);
  return !fraction;
}

double nan(const char *text) {
  return real_from_bits(REAL_INFINITY_BITS | QUIET_BIT | payload_in(text) % QUIET_BIT);
}

float nanf(const char *text) {
  return real_float_from_bits(0x7f800000 | FLOAT_QUIET_BIT | payload_in(text) % FLOAT_QUIET_BIT);
}

double getpayload(const double *value) {
  return real_is_nan(*value) ? (double)(real_bits(*value) % QUIET_BIT) : -1;
}

float getpayloadf(const float *value) {
  return isnan(*value) ? (float)(real_float_bits(*value) % FLOAT_QUIET_BIT) : -1;
}

int setpayload(double *result, double payload) {
  return payload_set(result, payload, true);
}

int setpayloadf(float *result, float payload) {
  return payload_set_float(result, payload, true);
}

int setpayloadsig(double *result, double payload) {
  return payload_set(result, payload, false);
}

int setpayloadsigf(float *result, float payload) {
  return payload_set_float(result, payload, false);
}

int canonicalize(double *result, const double *value) {
  *result = real_from_bits(real_bits(*value) | (real_is_nan(*value) ? QUIET_BIT : 0));
  return 0;
}

int canonicalizef(float *result, const float *value) {
  *result = real_float_from_bits(real_float_bits(*value) | (isnan(*value) ? FLOAT_QUIET_BIT : 0));
  return 0;
}
