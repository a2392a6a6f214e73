// A plain %f of a value that is neither large nor tiny. Tables of prices and positions are so
// common that they have this path, which needs no memory and one product.
#ifndef CGPU_INTERNAL_FORMAT_FIXED_H
#define CGPU_INTERNAL_FORMAT_FIXED_H

#include "decimal.h"
#include "integer.h"

// Gives up, with nothing put, unless there are 1 to 8 decimals and the value is zero or from 2^-12
// up to 2^31.
FORMAT_INLINE bool format_plain_fixed(struct format_output *output,
                                      struct format_specification specification, uint64_t bits) {
  enum { STORED_BITS = __DBL_MANT_DIG__ - 1, BIAS = __DBL_MAX_EXP__ - 1 };
  uint32_t decimals = specification.precision == FORMAT_NO_PRECISION ? 6 : specification.precision;
  bool is_zero = bits << 1 == 0;
  // The value is mantissa / 2^shift.
  uint32_t shift = is_zero ? 64 : BIAS + STORED_BITS - (uint32_t)(bits << 1 >> (STORED_BITS + 1));
  if (specification.conversion != 'f' || (specification.flags | specification.width) != 0 ||
      (FORMAT_HAS_LONG_DOUBLE && specification.long_double) || decimals - 1 >= 8 ||
      shift < __DBL_MANT_DIG__ - 31 || shift > 64)
    return false;

  uint64_t mantissa = (bits & (UINT64_MAX >> (64 - STORED_BITS))) | (uint64_t)!is_zero
                                                                        << STORED_BITS;
  uint32_t whole = (uint32_t)(mantissa >> 1 >> (shift - 1));
  uint32_t scale = (uint32_t)format_powers_of_five[decimals] << decimals;
  unsigned __int128 product = (unsigned __int128)(mantissa << (64 - shift)) * scale;
  uint32_t fraction = (uint32_t)(product >> 64);
  // A tie goes to the even digit.
  fraction += (uint64_t)product > ((uint64_t)1 << 63) - fraction % 2;

  if (bits >> 63)
    format_put(output, '-', 1);
  format_plain_int(output, whole + (fraction == scale), false);
  format_put(output, '.', 1);
  uint64_t digits = format_digits(fraction == scale ? 0 : fraction, FORMAT_DECIMAL);
  format_put(output, format_digit_text(digits, decimals, FORMAT_DECIMAL, false), decimals);
  return true;
}

#endif
