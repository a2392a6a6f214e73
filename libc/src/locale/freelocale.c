#include <locale.h>

// A locale is only a number.
void freelocale(locale_t locale) {
  (void)locale;
}
