// Which of the two locales, "C" and "C.UTF-8", is in use. They differ only in LC_CTYPE.
#ifndef CGPU_INTERNAL_LOCALE_STATE_H
#define CGPU_INTERNAL_LOCALE_STATE_H

#include "gpu/unordered.h"
#include "thread_state.h"
#include <locale.h>

// A locale_t is one of the last two numbers. A thread keeps its choice as one of the three.
enum locale_choice { LOCALE_GLOBAL, LOCALE_C, LOCALE_UTF8 };

enum { LOCALE_EVER_OWN = 1 << 16, LOCALE_EVER_OWN_UTF8 = 1 << 17 };

// The LC_…_MASK of each category whose global locale is "C.UTF-8", and whether any thread has ever
// had a locale of its own. Only setlocale and uselocale store to it, so a program that calls
// neither has no code for UTF-8.
GPU_SHARED_STATE uint64_t __cgpu_locales;

static inline uint32_t locale_state(void) {
  return (uint32_t)__atomic_load_n(&__cgpu_locales, __ATOMIC_RELAXED);
}

// Gives the bits of `mask` the values that they have in `bits`, and returns the new state.
static inline uint32_t locale_state_change(uint32_t mask, uint32_t bits) {
  uint32_t before, after;
  do {
    before = locale_state();
    after = (before & ~mask) | (bits & mask);
  } while (after != before && !gpu_unordered_replace(&__cgpu_locales, before, after));
  return after;
}

static inline locale_t locale_object(bool is_utf8) {
  return (locale_t)(uintptr_t)(is_utf8 ? LOCALE_UTF8 : LOCALE_C);
}

static inline bool locale_object_is_utf8(locale_t locale) {
  if (locale == LC_GLOBAL_LOCALE)
    return locale_state() & LC_CTYPE_MASK;
  return locale == locale_object(true);
}

// For the calling thread.
static inline bool locale_is_utf8(void) {
  uint32_t state = locale_state();
  uint32_t own = state & LOCALE_EVER_OWN ? GPU_OWN(__cgpu_own_locale) : LOCALE_GLOBAL;
  return own == LOCALE_GLOBAL ? state & LC_CTYPE_MASK : own == LOCALE_UTF8;
}

// For any thread. The printf and scanf families ask this, since to look at a thread's own choice
// would cost every kernel that calls them shared memory.
static inline bool locale_may_be_utf8(void) {
  return locale_state() & (LC_CTYPE_MASK | LOCALE_EVER_OWN_UTF8);
}

#endif
