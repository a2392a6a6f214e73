// UTF-8, as Unicode defines it: no surrogates, no overlong forms and nothing above U+10FFFF.
#ifndef CGPU_INTERNAL_UTF8_H
#define CGPU_INTERNAL_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { UTF8_LAST_ASCII = 0x7f, UTF8_MOST_BYTES = 4 };

// How many bytes the character takes, or 0 if there is no such character.
static inline uint32_t utf8_length(uint32_t character) {
  if (character > 0x10ffff || character >> 11 == 0xd800 >> 11)
    return 0;
  return 1 + (character > UTF8_LAST_ASCII) + (character > 0x7ff) + (character > 0xffff);
}

// Its `length` bytes, the first lowest.
static inline uint32_t utf8_encode(uint32_t character, uint32_t length) {
  uint32_t later = 0;
  for (uint32_t left = length; left > 1; left--, character >>= 6)
    later = later << 8 | 0x80 | (character & 0x3f);
  return later << 8 | (length > 1 ? (0xff00 >> length & 0xff) : 0) | character;
}

// It is between characters when `missing` is 0.
struct utf8_decoder {
  uint32_t value;
  unsigned char missing, length;
};

// Returns false at the first byte after which no character can be completed.
static inline bool utf8_take(struct utf8_decoder *decoder, uint32_t byte) {
  if (decoder->missing > 0) {
    decoder->value = decoder->value << 6 | (byte & 0x3f);
    decoder->missing--;
    return byte >> 6 == 2 && utf8_length(decoder->value << 6 * decoder->missing) == decoder->length;
  }
  decoder->missing = (byte > UTF8_LAST_ASCII) + (byte >= 0xe0) + (byte >= 0xf0);
  decoder->length = decoder->missing + 1;
  decoder->value = byte & (decoder->missing > 0 ? 0x3fU >> decoder->missing : 0x7fU);
  return byte <= UTF8_LAST_ASCII || (byte >= 0xc2 && byte <= 0xf4);
}

#endif
