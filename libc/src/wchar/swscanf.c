#include <stdarg.h>
#include <wchar.h>

int swscanf(const wchar_t *restrict text, const wchar_t *restrict format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int assigned = vswscanf(text, format, arguments);
  va_end(arguments);
  return assigned;
}
