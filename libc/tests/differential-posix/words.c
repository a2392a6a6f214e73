// Patterns, options and the parts of paths, beside glibc's.
#include <fnmatch.h>
#include <getopt.h>
#include <libgen.h>

#include "both.h"

TEST(fnmatch_agrees_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 100000); round++) {
    char pattern[128], text[16];
    join_pieces(test, pattern,
                "*|*|*|?|a|a|b|A|/|.|\\*|\\a|]|-|[ab]|[!a]|[^.]|[]a]|[a-]|[+-a]|[/]|[\\]b]|"
                "[[:upper:]]|[![:alpha:]*]|[[.-.]]|\\|[a|[[:none:]]",
                4);
    join_pieces(test, text, "a|a|a|b|A|/|.|*|]|-|[|\\", 4);
    int flags = (int)random_below(test, 32);
    // After a star, glibc may take any period for a leading one, and miss an escaped slash.
    flags &=
        ~(strstr(pattern, "*?") ? FNM_PERIOD : 0) & ~(strstr(pattern, "*\\/") ? FNM_PATHNAME : 0);
    CHECK(OURS(fnmatch)(pattern, text, flags) == fnmatch(pattern, text, flags));
    if (test->failed)
      printf("\"%s\" on \"%s\" with flags %d\n", pattern, text, flags);
  }
}

extern char *ours_optarg;
extern int ours_opterr, ours_optind, ours_optopt;

static void compare_options(struct test *test, int count, char **ours, char **theirs) {
  static const char *const choices[] = {"ab:c::", "+ab:c::", "-ab:c::", ":ab:s", "+:b:"};
  static int flag;
  static const struct option names[] = {
      {"all", no_argument, NULL, 'a'},         {"size", required_argument, NULL, 's'},
      {"sizes", optional_argument, NULL, 'z'}, {"silent", no_argument, &flag, 7},
      {"also", no_argument, NULL, 'a'},        {0}};
  const char *letters = ONE_OF(choices);
  size_t kind = random_below(test, 3);
  optind = opterr = ours_optind = ours_opterr = 0;
  for (int option = 0; option != -1 && !test->failed;) {
    int place = -1, our_place = -1;
    flag = 0;
    option = kind == 0 ? getopt(count, theirs, letters)
                       : (kind == 1 ? getopt_long : getopt_long_only)(count, theirs, letters, names,
                                                                      &place);
    int their_flag = flag;
    flag = 0;
    CHECK(option == (kind == 0 ? OURS(getopt)(count, ours, letters)
                               : (kind == 1 ? OURS(getopt_long) : OURS(getopt_long_only))(
                                     count, ours, letters, names, &our_place)));
    CHECK(ours_optind == optind && ours_optarg == optarg && our_place == place);
    CHECK(flag == their_flag && ((option != '?' && option != ':') || ours_optopt == optopt));
  }
  CHECK(memcmp((void *)ours, (void *)theirs, count * sizeof *ours) == 0);
  if (test->failed)
    printf("letters \"%s\", kind %zu\n", letters, kind);
}

TEST(getopt_agrees_with_glibc) {
  static char *const words[] = {
      "one",   "two",      "",        "-",    "--",       "-a",      "-ab",    "-b1",     "-c",
      "-ac2",  "-xa",      "-a:",     "-s",   "--all",    "--al",    "-al",    "--all=1", "--size",
      "--siz", "--sizes=", "--sizes", "--si", "--silent", "-size=3", "--none", "-none",   "--=1"};
  for (unsigned long round = 0; round_begins(test, round, 20000); round++) {
    char *given[9] = {"tool"}, *ours[9], *theirs[9];
    int count = 1 + (int)random_below(test, 8);
    for (int place = 1; place < count; place++)
      given[place] = ONE_OF(words);
    compare_options(test, count, (char **)memcpy((void *)ours, (void *)given, sizeof given),
                    (char **)memcpy((void *)theirs, (void *)given, sizeof given));
    for (int place = 1; test->failed && place < count; place++)
      printf("word \"%s\"\n", given[place]);
  }
}

TEST(basename_and_dirname_agree_with_glibc) {
  extern char *ours_basename(char *path);
  for (unsigned long round = 0; round_begins(test, round, 1000); round++) {
    char path[8], ours[8], theirs[8];
    join_pieces(test, path, "/|/|a|.", 7);
    CHECK(strcmp(ours_basename(memcpy(ours, path, 8)), basename(memcpy(theirs, path, 8))) == 0);
    // POSIX lets a library keep two slashes at the start, and glibc does.
    const char *folder = dirname(memcpy(theirs, path, 8));
    folder += strcmp(folder, "//") == 0;
    CHECK(strcmp(OURS(dirname)(memcpy(ours, path, 8)), folder) == 0);
  }
}
