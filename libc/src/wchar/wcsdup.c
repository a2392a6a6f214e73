#include <stdlib.h>
#include <wchar.h>

wchar_t *wcsdup(const wchar_t *text) {
  wchar_t *copy = malloc((wcslen(text) + 1) * sizeof *copy);
  if (copy)
    wcscpy(copy, text);
  return copy;
}
