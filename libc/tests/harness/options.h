// Reads a test program's arguments and environment.
#ifndef CGPU_HARNESS_OPTIONS_H
#define CGPU_HARNESS_OPTIONS_H

#include "context.h"

// What follows `prefix` in `text`, or null if `text` does not start with it.
TEST_HELPER const char *options_after(const char *text, const char *prefix) {
  for (; *prefix != '\0'; prefix++, text++)
    if (*text != *prefix)
      return NULL;
  return text;
}

// Reads decimal digits, and returns what follows them.
TEST_HELPER const char *options_read_number(const char *text, unsigned long *number) {
  for (*number = 0; *text >= '0' && *text <= '9'; text++)
    *number = *number * 10 + (unsigned long)(*text - '0');
  return text;
}

// Whether `word` is exactly `name`.
TEST_HELPER bool options_is(const char *word, const char *name) {
  const char *rest = options_after(word, name);
  return rest && *rest == '\0';
}

// Accepts `--scale N` and `--stride N`.
TEST_HELPER bool options_read_arguments(struct test *test, int count, char **arguments) {
  test->scale = test->stride = 1;
  for (int index = 1; index < count; index += 2) {
    unsigned long number;
    if (index + 1 == count || *options_read_number(arguments[index + 1], &number) || number == 0)
      return false;
    if (options_is(arguments[index], "--scale"))
      test->scale = number;
    else if (options_is(arguments[index], "--stride"))
      test->stride = number;
    else
      return false;
  }
  return true;
}

// The launcher gives the region as CGPU_GUARDED_MEMORY=address:size.
TEST_HELPER void options_read_environment(struct test *test, char **environment) {
  test->guarded = NULL;
  test->guarded_size = 0;
  for (; *environment; environment++) {
    const char *value = options_after(*environment, "CGPU_GUARDED_MEMORY=");
    if (!value)
      continue;
    unsigned long address;
    const char *size = options_after(options_read_number(value, &address), ":");
    if (!size)
      continue;
    options_read_number(size, &test->guarded_size);
    test->guarded = (char *)address;
  }
}

#endif
