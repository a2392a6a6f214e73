#include <locale.h>

#include "internal/locale_state.h"

locale_t duplocale(locale_t locale) {
  return locale_object(locale_object_is_utf8(locale));
}
