// Sixteen bytes in four registers: the widest access that every GPU has. All are little-endian.
#ifndef CGPU_STRING_WIDE_H
#define CGPU_STRING_WIDE_H

#include <stdbool.h>
#include <stdint.h>

#include "internal/gpu.h"

enum { WIDE_BYTES = 16, WIDE_WORD_BYTES = 4 };

// Unrolling and vectorising would only add registers and code to every caller.
#define KEEP_LOOP _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")

typedef uint32_t wide_word __attribute__((may_alias));
typedef gpu_four_words wide;

// The place of a byte in its aligned block.
static inline uint32_t wide_offset(const void *byte) {
  return (uint32_t)(uintptr_t)byte % WIDE_BYTES;
}

// How many bytes lie between `byte` and the next start of a block, which may be `byte` itself.
static inline uint32_t wide_gap(const void *byte) {
  return -(uint32_t)(uintptr_t)byte % WIDE_BYTES;
}

static inline wide wide_repeat(unsigned char byte) {
  uint32_t word = byte * 0x01010101U;
  return (wide){word, word, word, word};
}

static inline uint32_t wide_shift_word(uint32_t low, uint32_t high, uint32_t skipped) {
  return (uint32_t)(((uint64_t)high << 32 | low) >> (skipped % 4 * 8));
}

// Drops the first `skipped` bytes, fewer than a word, and adds as many of `next`.
static inline wide wide_shift(wide words, uint32_t next, uint32_t skipped) {
  return (wide){
      wide_shift_word(words[0], words[1], skipped), wide_shift_word(words[1], words[2], skipped),
      wide_shift_word(words[2], words[3], skipped), wide_shift_word(words[3], next, skipped)};
}

// Sixteen bytes at any address, from the aligned words that hold them. That takes fewer registers
// than two whole blocks would.
__attribute__((always_inline)) static inline wide wide_load_words(const unsigned char *bytes) {
  uint32_t skipped = wide_offset(bytes) % WIDE_WORD_BYTES;
  const wide_word *words = (const wide_word *)(bytes - skipped);
  return wide_shift((wide){words[0], words[1], words[2], words[3]},
                    gpu_hide_number(skipped != 0 ? words[4] : 0), skipped);
}

// Marks each byte that is not zero, in its top bit. The other bits mean nothing.
static inline wide wide_mark_nonzero(wide bytes) {
  return ((bytes & 0x7f7f7f7fU) + 0x7f7f7f7fU) | bytes;
}

static inline wide wide_mark_zero(wide bytes) {
  return ~wide_mark_nonzero(bytes);
}

// Cheaper, but bytes after the first zero may be marked too.
static inline wide wide_mark_first_zero(wide bytes) {
  return (bytes - 0x01010101U) & ~bytes;
}

static inline bool wide_any(wide marks) {
  return ((marks[0] | marks[1] | marks[2] | marks[3]) & 0x80808080U) != 0;
}

// Bit n is the mark of byte n.
static inline uint32_t wide_gather(wide marks) {
  // A product has the eight marks of two words side by side in its top byte, and no sum carries.
  marks &= 0x80808080U;
  uint32_t low = ((marks[0] >> 4) + marks[1]) * 0x00204081U;
  uint32_t high = ((marks[2] >> 4) + marks[3]) * 0x00204081U;
  return low >> 24 | (high >> 16 & 0xff00);
}

// `bits` is not zero.
static inline uint32_t wide_last_bit(uint32_t bits) {
  return 31 - (uint32_t)__builtin_clz(bits);
}

#endif
