// Converts one character, in the calling thread's locale. That of "C" is ASCII.
#ifndef CGPU_WCHAR_MULTIBYTE_H
#define CGPU_WCHAR_MULTIBYTE_H

#include "internal/locale_state.h"
#include "internal/utf8.h"
#include <errno.h>
#include <wchar.h>

#define MULTIBYTE_INVALID ((size_t)-1)
#define MULTIBYTE_INCOMPLETE ((size_t)-2)
#define MULTIBYTE_FROM_STATE ((size_t)-3)

static inline size_t multibyte_refuse(void) {
  errno = EILSEQ;
  return MULTIBYTE_INVALID;
}

// A state is written only if it changes, so threads that share a function's own state do not
// disturb each other with whole characters.
static inline void multibyte_save(mbstate_t *state, struct utf8_decoder decoder) {
  if (decoder.missing > 0 || state->__missing > 0)
    *state = (mbstate_t){decoder.value, decoder.missing, decoder.length, 0};
}

// As mbrtowc, but `character` and `state` are not null.
__attribute__((noinline, unused)) static size_t
multibyte_decode(uint32_t *character, const char *text, size_t limit, mbstate_t *state) {
  if (!text) {
    text = "";
    limit = 1;
  }
  struct utf8_decoder decoder = {state->__value, state->__missing, state->__length};
  for (size_t taken = 1; taken <= limit; taken++) {
    uint32_t byte = (unsigned char)text[taken - 1];
    bool is_valid = (byte <= UTF8_LAST_ASCII || locale_is_utf8()) && utf8_take(&decoder, byte);
    if (!is_valid || decoder.missing == 0) {
      multibyte_save(state, (struct utf8_decoder){0});
      *character = decoder.value;
      return !is_valid ? multibyte_refuse() : decoder.value == 0 ? 0 : taken;
    }
  }
  multibyte_save(state, decoder);
  return MULTIBYTE_INCOMPLETE;
}

// 0 if the locale has no such character.
static inline uint32_t multibyte_length(uint32_t character) {
  return character <= UTF8_LAST_ASCII || locale_is_utf8() ? utf8_length(character) : 0;
}

// As wcrtomb, but `text` is not null.
__attribute__((noinline, unused)) static size_t multibyte_encode(char *text, uint32_t character) {
  uint32_t length = multibyte_length(character), bytes = utf8_encode(character, length);
  for (uint32_t place = 0; place < length; place++, bytes >>= 8)
    text[place] = (char)bytes;
  return length > 0 ? length : multibyte_refuse();
}

#endif
