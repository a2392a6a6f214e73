// Which of the two locales, "C" and "C.UTF-8", is in use. They differ only in LC_CTYPE.
#ifndef CGPU_INTERNAL_LOCALE_STATE_H
#define CGPU_INTERNAL_LOCALE_STATE_H

#include "thread_state.h"
#include <locale.h>

// A locale_t is one of the last two numbers. A thread keeps its choice as one of the three.
enum locale_choice { LOCALE_GLOBAL, LOCALE_C, LOCALE_UTF8 };

enum { LOCALE_CATEGORIES = LC_IDENTIFICATION + 1 };

// Only setlocale and uselocale store to it, so a program that calls neither has no code for UTF-8.
// Each fact has a byte of its own, so threads that change different ones do not disturb each other.
GPU_SHARED_STATE struct {
  // Of the global locale.
  bool is_utf8[LOCALE_CATEGORIES];
  // Whether any thread has ever had a locale of its own, and whether that was "C.UTF-8".
  bool was_own, was_own_utf8;
} __cgpu_locales;

static inline locale_t locale_object(bool is_utf8) {
  return (locale_t)(uintptr_t)(is_utf8 ? LOCALE_UTF8 : LOCALE_C);
}

static inline bool locale_object_is_utf8(locale_t locale) {
  if (locale == LC_GLOBAL_LOCALE)
    return __cgpu_locales.is_utf8[LC_CTYPE];
  return locale == locale_object(true);
}

// For the calling thread.
static inline bool locale_is_utf8(void) {
  uint32_t own = __cgpu_locales.was_own ? GPU_OWN(__cgpu_own_locale) : LOCALE_GLOBAL;
  return own == LOCALE_GLOBAL ? __cgpu_locales.is_utf8[LC_CTYPE] : own == LOCALE_UTF8;
}

// For any thread. The printf and scanf families ask this, since to look at a thread's own choice
// would cost every kernel that calls them shared memory.
static inline bool locale_may_be_utf8(void) {
  return __cgpu_locales.is_utf8[LC_CTYPE] | __cgpu_locales.was_own_utf8;
}

#endif
