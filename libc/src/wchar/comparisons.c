// The order of wide strings, which in both locales is that of their characters' values.
#include <wchar.h>
#include <wctype.h>

int wcscasecmp(const wchar_t *left, const wchar_t *right) {
  return wcsncasecmp(left, right, SIZE_MAX);
}

int wcscmp(const wchar_t *left, const wchar_t *right) {
  return wcsncmp(left, right, SIZE_MAX);
}

int wcscoll(const wchar_t *left, const wchar_t *right) {
  return wcscmp(left, right);
}

int wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t limit) {
  for (; limit > 0; limit--, left++, right++) {
    wchar_t first = (wchar_t)towlower((wint_t)*left), second = (wchar_t)towlower((wint_t)*right);
    if (first != second || first == L'\0')
      return (first > second) - (first < second);
  }
  return 0;
}

int wcsncmp(const wchar_t *left, const wchar_t *right, size_t limit) {
  for (; limit > 0; limit--, left++, right++)
    if (*left != *right || *left == L'\0')
      return (*left > *right) - (*left < *right);
  return 0;
}
