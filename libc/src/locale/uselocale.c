#include <locale.h>

#include "internal/locale_state.h"

locale_t uselocale(locale_t locale) {
  unsigned char earlier = GPU_OWN(__cgpu_own_locale);
  if (locale == LC_GLOBAL_LOCALE) {
    GPU_OWN(__cgpu_own_locale) = LOCALE_GLOBAL;
  } else if (locale) {
    bool is_utf8 = locale_object_is_utf8(locale);
    __cgpu_locales.was_own = true;
    if (is_utf8)
      __cgpu_locales.was_own_utf8 = true;
    GPU_OWN(__cgpu_own_locale) = is_utf8 ? LOCALE_UTF8 : LOCALE_C;
  }
  return earlier == LOCALE_GLOBAL ? LC_GLOBAL_LOCALE : locale_object(earlier == LOCALE_UTF8);
}
