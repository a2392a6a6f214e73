#include "src/unistd/options.h"
#include <getopt.h>

int getopt_long(int count, char *const *words, const char *letters, const struct option *names,
                int *index) {
  return options_next(count, words, letters, names, index, false);
}

int getopt_long_only(int count, char *const *words, const char *letters, const struct option *names,
                     int *index) {
  return options_next(count, words, letters, names, index, true);
}
