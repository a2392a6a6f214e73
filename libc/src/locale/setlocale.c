#include <locale.h>

#include "names.h"

LOCALE_SHARED char *setlocale_append(char *to, const char *text) {
  while ((*to = *text++) != '\0')
    to++;
  return to;
}

// Names the locale of each category, as glibc does.
LOCALE_SHARED char *setlocale_list(uint32_t utf8) {
  static char list[LOCALE_CATEGORIES * (sizeof *locale_keys + sizeof "C.UTF-8")];
  char *end = list;
  for (int category = 0; category < LOCALE_CATEGORIES; category++) {
    if (category != LC_ALL) {
      end = setlocale_append(end, category > 0 ? ";" : "");
      end = setlocale_append(end, locale_keys[category]);
      end = setlocale_append(end, utf8 >> category & 1 ? "C.UTF-8" : "C");
    }
  }
  return list;
}

char *setlocale(int category, const char *name) {
  if (category < LC_CTYPE || category > LC_IDENTIFICATION)
    return NULL;
  uint32_t categories = category == LC_ALL ? LC_ALL_MASK : 1U << category;
  int asked = name ? locale_read_name(name, (int)categories) : 0;
  if (asked == LOCALE_UNKNOWN)
    return NULL;
  uint32_t utf8 = 0;
#pragma nounroll
  for (uint32_t rest = categories; rest != 0; rest &= rest - 1) {
    int each = __builtin_ctz(rest);
    if (name)
      __cgpu_locales.is_utf8[each] = asked >> each & 1;
    utf8 |= (uint32_t)__cgpu_locales.is_utf8[each] << each;
  }
  return utf8 == 0 ? "C" : utf8 == categories ? "C.UTF-8" : setlocale_list(utf8);
}
