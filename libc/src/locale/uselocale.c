#include <locale.h>

#include "internal/locale_state.h"

locale_t uselocale(locale_t locale) {
  unsigned char earlier = GPU_OWN(__cgpu_own_locale);
  if (locale == LC_GLOBAL_LOCALE) {
    GPU_OWN(__cgpu_own_locale) = LOCALE_GLOBAL;
  } else if (locale) {
    bool is_utf8 = locale_object_is_utf8(locale);
    uint32_t news = LOCALE_EVER_OWN | (is_utf8 ? LOCALE_EVER_OWN_UTF8 : 0);
    locale_state_change(news, news);
    GPU_OWN(__cgpu_own_locale) = is_utf8 ? LOCALE_UTF8 : LOCALE_C;
  }
  return earlier == LOCALE_GLOBAL ? LC_GLOBAL_LOCALE : locale_object(earlier == LOCALE_UTF8);
}
