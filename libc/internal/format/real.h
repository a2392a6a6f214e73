// The conversions f, e, g and a, in both cases.
#ifndef CGPU_INTERNAL_FORMAT_REAL_H
#define CGPU_INTERNAL_FORMAT_REAL_H

#include "decimal.h"

// No value has a digit to round this far along, and sums of such counts cannot overflow.
enum { FORMAT_EXACT_PRECISION = 1 << 20 };

struct format_field {
  struct format_output output;
  struct format_specification specification;
  format_argument bits;
};

// A finite value is mantissa * 2^exponent. Of the others, infinity has a mantissa of zero.
struct format_real {
  format_mantissa mantissa;
  int exponent;
  // How many of the mantissa's hexadecimal digits %a puts after the point.
  int fraction_digits;
  bool negative;
  bool finite;
};

// A number as it is written. The point follows the digit at index `units`.
struct format_layout {
  struct format_number number;
  enum format_base base;
  int units;
  uint32_t whole_digits;
  uint32_t fraction_digits;
  // Zero if there is no exponent.
  char exponent_letter;
  int exponent;
};

// Of the IEEE formats, only x87's 64-bit mantissa stores its leading bit.
FORMAT_INLINE struct format_real format_unpack(format_argument bits, int mantissa_bits,
                                               int max_exponent) {
  int stored_bits = mantissa_bits == 64 ? 64 : mantissa_bits - 1;
  uint32_t top = (uint32_t)(bits >> stored_bits);
  int biased = (int)(top % (2U * max_exponent));
  format_mantissa leading_bit = (format_mantissa)1 << (mantissa_bits - 1);
  struct format_real real = {
      .mantissa = (format_mantissa)bits & (leading_bit - 1),
      .exponent = (biased > 0 ? biased : 1) - (max_exponent - 1) - (mantissa_bits - 1),
      .fraction_digits = (mantissa_bits - 1) / 4,
      .negative = top & 2U * max_exponent,
      .finite = biased != 2 * max_exponent - 1,
  };
  if (biased > 0 && real.finite)
    real.mantissa |= leading_bit;
  return real;
}

// How many digits after the point it takes to show all that are not zero.
FORMAT_INLINE uint32_t format_needed_fraction(const struct format_layout *layout) {
#pragma nounroll
  for (int index = 0; index < layout->number.count; index++) {
    uint32_t group = layout->number.groups[index];
    if (group != 0) {
      int lowest = 8 * index + __builtin_clzll(format_digits(group, layout->base)) / 8;
      return lowest < layout->units ? (uint32_t)(layout->units - lowest) : 0;
    }
  }
  return 0;
}

FORMAT_INLINE struct format_layout
format_lay_out_hexadecimal(uint32_t *storage, struct format_real real, uint32_t precision) {
  struct format_layout layout = {.number = {storage, 0, 0, false},
                                 .base = FORMAT_HEXADECIMAL,
                                 .units = real.fraction_digits,
                                 .whole_digits = 1,
                                 .fraction_digits = precision,
                                 .exponent_letter = 'p'};
  format_mantissa mantissa = real.mantissa;
  layout.exponent = mantissa == 0 ? 0 : real.exponent + 4 * real.fraction_digits;
  if (precision < (uint32_t)real.fraction_digits) {
    int dropped_bits = 4 * (real.fraction_digits - (int)precision);
    format_mantissa unit = (format_mantissa)1 << dropped_bits;
    format_mantissa dropped = mantissa & (unit - 1);
    mantissa >>= dropped_bits;
    mantissa += 2 * dropped + mantissa % 2 > unit;
    layout.units = (int)precision;
    // Only x87's leading digit can be f, and so become 10.
    if (FORMAT_HAS_LONG_DOUBLE && mantissa >> 4 * precision > 0xf) {
      mantissa >>= 4;
      layout.exponent += 4;
    }
  }
  for (; mantissa > 0; mantissa >>= 32)
    storage[layout.number.count++] = (uint32_t)mantissa;
  return layout;
}

// `style` is f, e or g.
FORMAT_INLINE struct format_layout
format_lay_out_decimal(uint32_t *storage, struct format_real real, char style, uint32_t precision) {
  if (precision == FORMAT_NO_PRECISION)
    precision = 6;
  if (style == 'g' && precision > 0)
    precision--;
  struct format_rounding rounding = {
      (int)format_smaller(precision, FORMAT_EXACT_PRECISION) + (style != 'f'), style == 'f'};
  struct format_layout layout = {
      .number = format_to_decimal(storage, real.mantissa, real.exponent, rounding),
      .base = FORMAT_DECIMAL,
      .whole_digits = 1,
      .fraction_digits = precision};
  int leading = format_number_length(&layout.number, FORMAT_DECIMAL) - 1;
  int exponent = layout.number.count == 0 ? 0 : leading - layout.number.scale;
  if (style == 'e' || (style == 'g' && (exponent < -4 || exponent >= rounding.digits))) {
    layout.units = leading;
    layout.exponent_letter = 'e';
    layout.exponent = exponent;
    return layout;
  }
  layout.units = layout.number.scale;
  layout.whole_digits += exponent > 0 ? (uint32_t)exponent : 0;
  if (style == 'g')
    layout.fraction_digits -= (uint32_t)exponent;
  return layout;
}

// Puts the digits and the point. Digits that the number does not hold are zeros.
FORMAT_INLINE void format_put_number(struct format_output *output,
                                     const struct format_layout *layout, bool has_point,
                                     bool upper_case) {
  int index = layout->units + (int)layout->whole_digits - 1;
  uint32_t left = layout->whole_digits;
  bool in_fraction = false;
  for (;;) {
    while (left > 0 && index >= 0) {
      uint32_t group = index / 8 < layout->number.count ? layout->number.groups[index / 8] : 0;
      uint32_t available = (uint32_t)index % 8 + 1;
      uint32_t step = format_smaller(available, left);
      uint64_t text = format_digit_text(format_digits(group, layout->base), available, layout->base,
                                        upper_case);
      format_put(output, format_chunk_start(text, step), step);
      index -= (int)step;
      left -= step;
    }
    format_repeat(output, '0', left);
    if (in_fraction || !has_point)
      return;
    format_put(output, '.', 1);
    in_fraction = true;
    left = layout->fraction_digits;
  }
}

// Returns the length of the exponent's text, with its letter and sign.
FORMAT_INLINE uint32_t format_exponent_text(const struct format_layout *layout, bool upper_case,
                                            uint64_t *chunk) {
  *chunk = 0;
  if (!layout->exponent_letter)
    return 0;
  bool negative = layout->exponent < 0;
  uint64_t digits =
      format_digits((uint32_t)(negative ? -layout->exponent : layout->exponent), FORMAT_DECIMAL);
  uint32_t count = format_digit_count(digits);
  uint32_t fewest = layout->base == FORMAT_DECIMAL ? 2 : 1;
  count = count < fewest ? fewest : count;
  uint32_t letter = (uint32_t)(layout->exponent_letter - (upper_case ? 'a' - 'A' : 0));
  *chunk = letter | (negative ? '-' : '+') << 8 |
           format_digit_text(digits, count, FORMAT_DECIMAL, false) << 16;
  return count + 2;
}

// Puts the whole field. It is a function of its own so that its array is in no other frame.
FORMAT_SHARED struct format_output format_with_real(const struct format_field *field) {
  struct format_specification specification = field->specification;
  struct format_real real = format_unpack(field->bits, __DBL_MANT_DIG__, __DBL_MAX_EXP__);
#if FORMAT_HAS_LONG_DOUBLE
  if (specification.long_double)
    real = format_unpack(field->bits, __LDBL_MANT_DIG__, __LDBL_MAX_EXP__);
#endif
  bool upper_case = format_is_upper_case(specification);
  bool alternate = specification.flags & FORMAT_ALTERNATE;
  char style = (char)(specification.conversion | ('a' - 'A'));
  struct format_prefix prefix = format_sign(specification.flags, real.negative);
  uint32_t storage[FORMAT_MAX_GROUPS];
  struct format_layout layout = {.number.groups = storage};
  uint64_t suffix;
  uint32_t suffix_length = 3;
  bool has_point = false;

  if (real.finite) {
    if (style == 'a') {
      format_add_base(&prefix, upper_case ? 'X' : 'x');
      layout = format_lay_out_hexadecimal(storage, real, specification.precision);
    } else {
      layout = format_lay_out_decimal(storage, real, style, specification.precision);
    }
    if (layout.fraction_digits == FORMAT_NO_PRECISION || (style == 'g' && !alternate))
      layout.fraction_digits = format_needed_fraction(&layout);
    has_point = alternate || layout.fraction_digits > 0;
    suffix_length = format_exponent_text(&layout, upper_case, &suffix);
  } else {
    specification.flags &= ~(uint32_t)FORMAT_ZEROS;
    suffix = real.mantissa == 0 ? 'I' | 'N' << 8 | 'F' << 16 : 'N' | 'A' << 8 | 'N' << 16;
    suffix += upper_case ? 0 : ('a' - 'A') * 0x010101;
  }

  struct format_output output = field->output;
  uint32_t length = layout.whole_digits + has_point + layout.fraction_digits + suffix_length;
  uint32_t spaces = format_open_field(&output, specification, prefix, 0, length);
  format_put_number(&output, &layout, has_point, upper_case);
  format_put(&output, suffix, suffix_length);
  format_repeat(&output, ' ', spaces);
  return output;
}

#endif
