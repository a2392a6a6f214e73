// The classes of wide characters.
#include "src/ctype/classes.h"
#include "unicode.h"
#include <ctype.h>
#include <wctype.h>

// In the order of wctype's names.
enum wide_class {
  WIDE_ALNUM = 1,
  WIDE_ALPHA,
  WIDE_BLANK,
  WIDE_CNTRL,
  WIDE_DIGIT,
  WIDE_GRAPH,
  WIDE_LOWER,
  WIDE_PRINT,
  WIDE_PUNCT,
  WIDE_SPACE,
  WIDE_UPPER,
  WIDE_XDIGIT
};

static inline uint32_t classes_of_ascii(int character) {
  return (isprint(character) ? UNICODE_PRINTABLE : UNICODE_CONTROL) |
         (isupper(character) ? UNICODE_LETTER | UNICODE_UPPER : 0) |
         (islower(character) ? UNICODE_LETTER | UNICODE_LOWER : 0) |
         (isspace(character) ? UNICODE_SPACE : 0) | (isblank(character) ? UNICODE_BLANK : 0);
}

// A null `locale` is the calling thread's.
__attribute__((noinline)) static int classes_hold(wint_t character, wctype_t class,
                                                  locale_t locale) {
  uint32_t code = (uint32_t)character, own = 0;
  if (code <= UTF8_LAST_ASCII)
    own = classes_of_ascii((int)code);
  else if (locale ? locale_object_is_utf8(locale) : locale_is_utf8())
    own = *(const uint32_t *)UNICODE_FIND(unicode_properties, code);
  bool is_digit = character_is_digit((int)code), is_word = is_digit || own & UNICODE_LETTER;
  bool is_graphic = (own & (UNICODE_PRINTABLE | UNICODE_SPACE)) == UNICODE_PRINTABLE;
  bool is_hexadecimal =
      is_digit || character_in_range((int)code | CHARACTER_LOWER_CASE_BIT, 'a', 'f');
  uint32_t classes =
      is_word << WIDE_ALNUM | !!(own & UNICODE_LETTER) << WIDE_ALPHA |
      !!(own & UNICODE_BLANK) << WIDE_BLANK | !!(own & UNICODE_CONTROL) << WIDE_CNTRL |
      is_digit << WIDE_DIGIT | is_graphic << WIDE_GRAPH | !!(own & UNICODE_LOWER) << WIDE_LOWER |
      !!(own & UNICODE_PRINTABLE) << WIDE_PRINT | (is_graphic && !is_word) << WIDE_PUNCT |
      !!(own & UNICODE_SPACE) << WIDE_SPACE | !!(own & UNICODE_UPPER) << WIDE_UPPER |
      is_hexadecimal << WIDE_XDIGIT;
  return class <= WIDE_XDIGIT && classes >> class & 1;
}

int iswalnum(wint_t character) {
  return iswctype(character, WIDE_ALNUM);
}

int iswalpha(wint_t character) {
  return iswctype(character, WIDE_ALPHA);
}

int iswblank(wint_t character) {
  return iswctype(character, WIDE_BLANK);
}

int iswcntrl(wint_t character) {
  return iswctype(character, WIDE_CNTRL);
}

int iswdigit(wint_t character) {
  return character_is_digit((int)character);
}

int iswgraph(wint_t character) {
  return iswctype(character, WIDE_GRAPH);
}

int iswlower(wint_t character) {
  return iswctype(character, WIDE_LOWER);
}

int iswprint(wint_t character) {
  return iswctype(character, WIDE_PRINT);
}

int iswpunct(wint_t character) {
  return iswctype(character, WIDE_PUNCT);
}

int iswspace(wint_t character) {
  return iswctype(character, WIDE_SPACE);
}

int iswupper(wint_t character) {
  return iswctype(character, WIDE_UPPER);
}

int iswxdigit(wint_t character) {
  return iswctype(character, WIDE_XDIGIT);
}

int iswctype(wint_t character, wctype_t class) {
  return classes_hold(character, class, NULL);
}

int iswctype_l(wint_t character, wctype_t class, locale_t locale) {
  return classes_hold(character, class, locale);
}

wctype_t wctype(const char *name) {
  return unicode_number_of(
      name, "alnum alpha blank cntrl digit graph lower print punct space upper xdigit ");
}

wctype_t wctype_l(const char *name, locale_t locale) {
  (void)locale;
  return wctype(name);
}
