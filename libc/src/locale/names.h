// The names of locales and of their categories.
#ifndef CGPU_LOCALE_NAMES_H
#define CGPU_LOCALE_NAMES_H

#include "internal/environment.h"
#include "internal/locale_state.h"
#include "src/ctype/classes.h"

#define LOCALE_SHARED static __attribute__((noinline, unused, minsize))

enum { LOCALE_UNKNOWN = -1 };

static const char locale_keys[LOCALE_CATEGORIES][sizeof "LC_IDENTIFICATION="] = {
    [LC_CTYPE] = "LC_CTYPE=",
    [LC_NUMERIC] = "LC_NUMERIC=",
    [LC_TIME] = "LC_TIME=",
    [LC_COLLATE] = "LC_COLLATE=",
    [LC_MONETARY] = "LC_MONETARY=",
    [LC_MESSAGES] = "LC_MESSAGES=",
    [LC_ALL] = "LC_ALL=",
    [LC_PAPER] = "LC_PAPER=",
    [LC_NAME] = "LC_NAME=",
    [LC_ADDRESS] = "LC_ADDRESS=",
    [LC_TELEPHONE] = "LC_TELEPHONE=",
    [LC_MEASUREMENT] = "LC_MEASUREMENT=",
    [LC_IDENTIFICATION] = "LC_IDENTIFICATION=",
};

// What follows `start` in `text`, or null if the text is null or begins otherwise.
LOCALE_SHARED const char *locale_after(const char *text, const char *start) {
  for (; text && *start != '\0'; start++)
    text = *text == *start ? text + 1 : NULL;
  return text;
}

// The same for any spelling of ".UTF-8".
LOCALE_SHARED const char *locale_after_utf8(const char *text) {
  text = locale_after(text, ".");
  for (const char *wanted = "utf8"; text && *wanted != '\0'; wanted++) {
    text += *wanted == '8' && *text == '-';
    text = (*text | CHARACTER_LOWER_CASE_BIT) == *wanted ? text + 1 : NULL;
  }
  return text;
}

// Null if the variable is unset or empty.
LOCALE_SHARED const char *locale_variable(const char *key) {
  for (char **entry = __cgpu_first_environment; entry && *entry; entry++) {
    const char *value = locale_after(*entry, key);
    if (value)
      return *value != '\0' ? value : NULL;
  }
  return NULL;
}

// Whatever language the environment names, only its encoding can be had.
static inline bool locale_environment_is_utf8(int category) {
  const char *name = locale_variable(locale_keys[LC_ALL]);
  name = name ? name : locale_variable(locale_keys[category]);
  name = name ? name : locale_variable("LANG=");
  while (name && *name != '\0' && *name != '.')
    name++;
  return locale_after_utf8(name) != NULL;
}

// Those of `categories` for which `name` means "C.UTF-8", or LOCALE_UNKNOWN. The name may also be
// the list that setlocale gives when the categories differ.
LOCALE_SHARED int locale_read_name(const char *name, int categories) {
  bool is_list = locale_after(name, locale_keys[0]) != NULL;
  int utf8 = 0;
  for (int category = 0; category < LOCALE_CATEGORIES; category++) {
    if (category == LC_ALL || (!is_list && !(categories >> category & 1)))
      continue;
    if (!is_list && *name == '\0') {
      utf8 |= locale_environment_is_utf8(category) << category;
      continue;
    }
    const char *own = is_list ? locale_after(name, locale_keys[category]) : name;
    const char *after_c = locale_after(own, "C"), *end = locale_after_utf8(after_c);
    utf8 |= (end != NULL) << category;
    end = end ? end : after_c ? after_c : locale_after(own, "POSIX");
    if (!end || *end != (is_list && category < LOCALE_CATEGORIES - 1 ? ';' : '\0'))
      return LOCALE_UNKNOWN;
    name = is_list ? end + 1 : name;
  }
  return utf8 & categories;
}

#endif
