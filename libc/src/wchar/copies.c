// Copies of wide strings.
#include <wchar.h>

static size_t copies_length(const wchar_t *text, size_t limit) {
  const wchar_t *end = wmemchr(text, L'\0', limit);
  return end ? (size_t)(end - text) : limit;
}

// Fills `count` places, and returns how many of them the string took.
static size_t copies_padded(wchar_t *to, const wchar_t *from, size_t count) {
  size_t length = copies_length(from, count);
  wmemset(wmemcpy(to, from, length) + length, L'\0', count - length);
  return length;
}

wchar_t *wcpcpy(wchar_t *restrict to, const wchar_t *restrict from) {
  return wcscpy(to, from) + wcslen(from);
}

wchar_t *wcpncpy(wchar_t *restrict to, const wchar_t *restrict from, size_t count) {
  return to + copies_padded(to, from, count);
}

wchar_t *wcscat(wchar_t *restrict to, const wchar_t *restrict from) {
  return wcsncat(to, from, SIZE_MAX);
}

wchar_t *wcscpy(wchar_t *restrict to, const wchar_t *restrict from) {
  return wmemcpy(to, from, wcslen(from) + 1);
}

wchar_t *wcsncat(wchar_t *restrict to, const wchar_t *restrict from, size_t limit) {
  size_t length = copies_length(from, limit);
  wmemcpy(to + wcslen(to), from, length)[length] = L'\0';
  return to;
}

wchar_t *wcsncpy(wchar_t *restrict to, const wchar_t *restrict from, size_t count) {
  copies_padded(to, from, count);
  return to;
}

size_t wcsnlen(const wchar_t *text, size_t limit) {
  return copies_length(text, limit);
}

size_t wcsxfrm(wchar_t *restrict to, const wchar_t *restrict from, size_t size) {
  size_t length = wcslen(from);
  wmemcpy(to, from, length < size ? length + 1 : size);
  return length;
}
