// One number as text, in a format that is "%", perhaps a precision, and a conversion.
#include "internal/parse/float_format.h"
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int strfrom_widest(char *text, size_t size, const char *format, widest_float value,
                          bool is_long) {
  long precision = -1;
  const char *last = format + (*format == '%');
  if (*last == '.')
    for (precision = 0, last++; *last >= '0' && *last <= '9' && precision <= INT_MAX; last++)
      precision = precision * 10 + (*last - '0');
  if (*format != '%' || precision > INT_MAX || *last == '\0' || !strchr("aAeEfFgG", *last) ||
      last[1] != '\0') {
    errno = EINVAL;
    return -1;
  }
  // %a shows the bits of the type that it is given.
  if (!is_long)
    return snprintf(text, size, (const char[]){'%', '.', '*', *last, '\0'}, (int)precision,
                    (double)value);
  return snprintf(text, size, (const char[]){'%', '.', '*', 'L', *last, '\0'}, (int)precision,
                  value);
}

int strfromd(char *restrict text, size_t size, const char *restrict format, double value) {
  return strfrom_widest(text, size, format, value, false);
}

int strfromf(char *restrict text, size_t size, const char *restrict format, float value) {
  return strfrom_widest(text, size, format, value, false);
}

#if LONG_DOUBLE_IS_DOUBLE

int strfroml_as_double(char *restrict text, size_t size, const char *restrict format,
                       double value) __asm__("strfroml");

__attribute__((weak)) int strfroml_as_double(char *restrict text, size_t size,
                                             const char *restrict format, double value) {
  return strfrom_widest(text, size, format, value, false);
}

#else

int strfroml(char *restrict text, size_t size, const char *restrict format, long double value) {
  return strfrom_widest(text, size, format, value, true);
}

#endif
