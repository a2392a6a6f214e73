#include <stdarg.h>
#include <wchar.h>

int swprintf(wchar_t *restrict to, size_t size, const wchar_t *restrict format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vswprintf(to, size, format, arguments);
  va_end(arguments);
  return length;
}
