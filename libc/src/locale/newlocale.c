#include <errno.h>
#include <locale.h>

#include "names.h"

locale_t newlocale(int categories, const char *name, locale_t base) {
  // glibc also takes LC_ALL's own bit for every category.
  if (!name || ((categories & ~LC_ALL_MASK) != 0 && categories != 1 << LC_ALL)) {
    errno = EINVAL;
    return NULL;
  }
  categories = categories == 1 << LC_ALL ? LC_ALL_MASK : categories;
  int utf8 = locale_read_name(name, categories);
  if (utf8 == LOCALE_UNKNOWN) {
    errno = ENOENT;
    return NULL;
  }
  return locale_object(categories & LC_CTYPE_MASK ? utf8 & LC_CTYPE_MASK
                                                  : locale_object_is_utf8(base));
}
