#include "src/wchar/multibyte.h"
#include <fnmatch.h>
#include <stdbool.h>
#include <wctype.h>

// A byte that begins no character stands for itself, as a value that no character has.
enum { MATCH_LONE_BYTES = 0xdc00 };

enum match_answer { MATCH_NO, MATCH_YES, MATCH_NOT_A_SET };

// Takes a character, but does not pass the terminator.
__attribute__((noinline)) static uint32_t match_take(const char **text) {
  uint32_t character = (unsigned char)**text;
  if (character <= UTF8_LAST_ASCII) {
    *text += character != '\0';
    return character;
  }
  struct utf8_decoder decoder = {0};
  for (const char *next = *text; locale_is_utf8() && utf8_take(&decoder, (unsigned char)*next++);) {
    if (decoder.missing == 0) {
      *text = next;
      return decoder.value;
    }
  }
  ++*text;
  return MATCH_LONE_BYTES + character;
}

static inline uint32_t match_fold(uint32_t character, int flags) {
  return flags & FNM_CASEFOLD ? (uint32_t)towlower((wint_t)character) : character;
}

// Takes a character of the pattern that stands for itself. It is 0 if the pattern ends too soon.
static uint32_t match_take_plain(const char **pattern, int flags) {
  *pattern += **pattern == '\\' && !(flags & FNM_NOESCAPE);
  return match_fold(match_take(pattern), flags);
}

// The same in a set, where [.c.] and [=c=] are also c.
static uint32_t match_take_member(const char **pattern, int flags) {
  const char *start = *pattern;
  if (start[0] == '[' && (start[1] == '.' || start[1] == '=')) {
    const char *end = start + 2;
    uint32_t character = match_take(&end);
    if (end[0] == start[1] && end[1] == ']') {
      *pattern = end + 2;
      return match_fold(character, flags);
    }
  }
  return match_take_plain(pattern, flags);
}

// Takes [:name:] if it is there. `class` becomes 0 if there is no such class.
static bool match_take_class(const char **pattern, wctype_t *class) {
  const char *start = *pattern;
  if (start[0] != '[' || start[1] != ':')
    return false;
  char name[sizeof "xdigit" + 1] = "";
  const char *end = start + 2;
  for (size_t length = 0; *end >= 'a' && *end <= 'z'; end++)
    if (length < sizeof name - 1)
      name[length++] = *end;
  if (end[0] != ':' || end[1] != ']')
    return false;
  *pattern = end + 2;
  *class = wctype(name);
  return true;
}

// `pattern` is past a [, and moves past its ] if there is one.
static enum match_answer match_set(const char **pattern, uint32_t character, int flags) {
  const char *next = *pattern;
  bool is_inverted = *next == '!' || *next == '^', holds = false;
  next += is_inverted;
  uint32_t folded = match_fold(character, flags);
  do {
    wctype_t class;
    if (match_take_class(&next, &class)) {
      if (!class && !holds)
        return MATCH_NO;
      holds |= iswctype((wint_t)character, class) != 0;
      continue;
    }
    uint32_t first = match_take_member(&next, flags), last = first;
    if (next[0] == '-' && next[1] != ']') {
      next++;
      last = match_take_member(&next, flags);
    }
    if (last == '\0')
      return MATCH_NOT_A_SET;
    holds |= folded >= first && folded <= last;
  } while (*next != ']');
  *pattern = next + 1;
  return holds != is_inverted ? MATCH_YES : MATCH_NO;
}

// Whether only the same character in the pattern matches the one at `place`.
static inline bool match_is_special(const char *text, const char *place, int flags) {
  bool is_leading = place == text || (flags & FNM_PATHNAME && place[-1] == '/');
  return *place == '\0' || (*place == '/' && flags & FNM_PATHNAME) ||
         (*place == '.' && flags & FNM_PERIOD && is_leading);
}

// Takes one item of the pattern that is not a star, and one character.
static bool match_item(const char **pattern, const char **place, bool is_special, int flags) {
  uint32_t character = match_take(place);
  const char *rest = *pattern + 1;
  enum match_answer answer = **pattern == '?'   ? MATCH_YES
                             : **pattern == '[' ? match_set(&rest, character, flags)
                                                : MATCH_NOT_A_SET;
  if (answer == MATCH_NOT_A_SET)
    return match_take_plain(pattern, flags) == match_fold(character, flags) && character != '\0';
  *pattern = rest;
  return answer == MATCH_YES && !is_special;
}

// Only the last star ever has to take more, since it can take whatever an earlier one could.
__attribute__((noinline)) int fnmatch(const char *pattern, const char *text, int flags) {
  const char *place = text, *after_star = NULL, *after_taken = NULL;
  for (;;) {
    bool is_special = match_is_special(text, place, flags);
    if (*pattern == '*' && !(is_special && *place == '.')) {
      after_star = ++pattern;
      after_taken = place;
    } else if (*pattern == '\0' && (*place == '\0' || (*place == '/' && flags & FNM_LEADING_DIR))) {
      return 0;
    } else if (*pattern == '*' || !match_item(&pattern, &place, is_special, flags)) {
      if (!after_star || match_is_special(text, after_taken, flags))
        return FNM_NOMATCH;
      match_take(&after_taken);
      pattern = after_star;
      place = after_taken;
    }
  }
}
