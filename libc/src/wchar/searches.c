// Searches in wide strings.
#include "internal/null_default.h"
#include <stdbool.h>
#include <wchar.h>

static size_t searches_span(const wchar_t *text, const wchar_t *set, bool is_inside) {
  size_t length = 0;
  while (text[length] != L'\0' && (wcschr(set, text[length]) != NULL) == is_inside)
    length++;
  return length;
}

wchar_t *wcschr(const wchar_t *text, wchar_t wanted) {
  for (; *text != wanted; text++)
    if (*text == L'\0')
      return NULL;
  return (wchar_t *)text;
}

size_t wcscspn(const wchar_t *text, const wchar_t *rejected) {
  return searches_span(text, rejected, false);
}

wchar_t *wcspbrk(const wchar_t *text, const wchar_t *wanted) {
  text += wcscspn(text, wanted);
  return *text != L'\0' ? (wchar_t *)text : NULL;
}

wchar_t *wcsrchr(const wchar_t *text, wchar_t wanted) {
  const wchar_t *found = NULL;
  do
    found = *text == wanted ? text : found;
  while (*text++ != L'\0');
  return (wchar_t *)found;
}

size_t wcsspn(const wchar_t *text, const wchar_t *accepted) {
  return searches_span(text, accepted, true);
}

wchar_t *wcsstr(const wchar_t *haystack, const wchar_t *needle) {
  for (size_t length = wcslen(needle); wcsncmp(haystack, needle, length) != 0; haystack++)
    if (*haystack == L'\0')
      return NULL;
  return (wchar_t *)haystack;
}

WITH_NULL_DEFAULT wchar_t *wcstok(wchar_t *restrict text, const wchar_t *restrict delimiters,
                                  wchar_t **restrict rest) {
  wchar_t *token = text ? text : *rest;
  if (!token)
    return NULL;
  token += wcsspn(token, delimiters);
  *rest = wcspbrk(token, delimiters);
  if (*rest)
    *(*rest)++ = L'\0';
  return *token != L'\0' ? token : NULL;
}
