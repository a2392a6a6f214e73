#include "options.h"
#include <unistd.h>

char *optarg = NULL;
int opterr = 1, optind = 1, optopt = '?';

int getopt(int count, char *const *words, const char *letters) {
  return options_next(count, words, letters, NULL, NULL, false);
}
