// Prints libc/internal/unicode/tables.h from the Unicode Character Database, whose folder is the
// argument. docs/locales.md gives the command.
#include "internal/unicode/properties.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHARACTERS = 0x110000, MOST_IN_RUN = (1 << UNICODE_PROPERTY_BITS) - 1 };

// Of a line of UnicodeData.txt.
enum { CODE, NAME, CATEGORY, DECOMPOSITION = 5, UPPER_CASE = 12, LOWER_CASE, FIELDS };

static unsigned char properties[CHARACTERS];
static int to_upper[CHARACTERS], to_lower[CHARACTERS];
static char line[1024];

static FILE *open_or_exit(const char *name) {
  FILE *file = fopen(name, "r");
  if (!file) {
    perror(name);
    exit(1);
  }
  return file;
}

static int number_in(const char *text) {
  return (int)strtol(text, NULL, 16);
}

static unsigned char properties_of(int code, char *const *fields) {
  const char *category = fields[CATEGORY];
  if (strcmp(category, "Cs") == 0)
    return 0;
  if (strcmp(category, "Cc") == 0)
    return UNICODE_CONTROL | (code >= '\t' && code <= '\r' ? UNICODE_SPACE : 0) |
           (code == '\t' ? UNICODE_BLANK : 0);
  if (strcmp(category, "Zl") == 0 || strcmp(category, "Zp") == 0)
    return UNICODE_CONTROL | UNICODE_SPACE;
  if (strcmp(category, "Zs") == 0 && !strstr(fields[DECOMPOSITION], "<noBreak>"))
    return UNICODE_PRINTABLE | UNICODE_SPACE | UNICODE_BLANK;
  // C allows only ten digits, so the others count as letters.
  return UNICODE_PRINTABLE | (strcmp(category, "Nd") == 0 && code > '9' ? UNICODE_LETTER : 0) |
         (to_lower[code] ? UNICODE_UPPER : 0) | (to_upper[code] ? UNICODE_LOWER : 0);
}

static void read_characters(void) {
  FILE *file = open_or_exit("UnicodeData.txt");
  for (int previous = 0; fgets(line, sizeof line, file);) {
    char *fields[FIELDS], *rest = line;
    for (int index = 0; index < FIELDS; index++)
      fields[index] = rest ? strsep(&rest, ";") : "";
    int code = number_in(fields[CODE]);
    to_upper[code] = *fields[UPPER_CASE] ? number_in(fields[UPPER_CASE]) - code : 0;
    to_lower[code] = *fields[LOWER_CASE] ? number_in(fields[LOWER_CASE]) - code : 0;
    for (int each = strstr(fields[NAME], ", Last>") ? previous : code; each <= code; each++)
      properties[each] = properties_of(code, fields);
    previous = code;
  }
  (void)fclose(file);
}

// The file's first line has its name and version.
static void read_derived_properties(void) {
  FILE *file = open_or_exit("DerivedCoreProperties.txt");
  if (!fgets(line, sizeof line, file)) {
    (void)fputs("DerivedCoreProperties.txt is empty\n", stderr);
    exit(1);
  }
  printf(
      "// Printed by libc/generators/unicode.c from Unicode's UnicodeData.txt and\n//%s"
      "// That data is © Unicode, Inc., under the terms at https://www.unicode.org/license.txt\n",
      line + 1);
  while (fgets(line, sizeof line, file)) {
    int property = strstr(line, "; Alphabetic #")  ? UNICODE_LETTER
                   : strstr(line, "; Uppercase #") ? UNICODE_UPPER
                   : strstr(line, "; Lowercase #") ? UNICODE_LOWER
                                                   : 0;
    char *end;
    int first = (int)strtol(line, &end, 16), last = *end == '.' ? number_in(end + 2) : first;
    for (int code = first; code <= last; code++)
      properties[code] |= property;
  }
  (void)fclose(file);
}

static void print_properties(void) {
  printf("\nstatic const uint32_t unicode_properties[] = {");
  for (int code = 0, count = 0; code <= CHARACTERS; code++) {
    int own = code < CHARACTERS ? properties[code] : 0;
    if (code == 0 || code == CHARACTERS || own != properties[code - 1])
      printf("%s0x%08x,", count++ % 8 == 0 ? "\n    " : " ", code << UNICODE_PROPERTY_BITS | own);
  }
  printf("\n};\n");
}

static void print_mappings(const char *name, const int *changes) {
  printf("\nstatic const struct unicode_mapping %s[] = {", name);
  for (int code = 0, runs = 0; code < CHARACTERS; code++) {
    if (changes[code] == 0)
      continue;
    int stride = changes[code + 1] == 0 ? 2 : 1, count = 1, last = code;
    for (; count < MOST_IN_RUN && changes[last + stride] == changes[code] &&
           (stride == 1 || changes[last + 1] == 0);
         count++)
      last += stride;
    printf("%s{0x%08x, %d, %d},", runs++ % 3 == 0 ? "\n    " : " ",
           code << UNICODE_PROPERTY_BITS | count, changes[code], stride);
    code = last;
  }
  printf("\n};\n");
}

int main(int count, char **arguments) {
  if (count != 2 || chdir(arguments[1]) != 0) {
    (void)fputs("give the folder that has UnicodeData.txt\n", stderr);
    return 1;
  }
  read_characters();
  read_derived_properties();
  printf("#ifndef CGPU_INTERNAL_UNICODE_TABLES_H\n#define CGPU_INTERNAL_UNICODE_TABLES_H\n\n"
         "#include \"properties.h\"\n\n// clang-format off");
  print_properties();
  print_mappings("unicode_to_upper", to_upper);
  print_mappings("unicode_to_lower", to_lower);
  printf("// clang-format on\n\n#endif\n");
  return 0;
}
