// Covers: getopt.h libgen.h getopt optarg opterr optind optopt
#include <getopt.h>
#include <libgen.h>
#include <unistd.h>

#include "harness/test.h"

TEST(getopt_moves_operands_behind_the_options) {
  if (!test_has_one_thread(test))
    return;
  char *words[] = {"tool", "one", "-ab1", "-x", "-b", "2", "--", "-a", NULL};
  CHECK(optind == 1 && opterr == 1);
  CHECK(getopt(8, words, "ab:") == 'a');
  CHECK(getopt(8, words, "ab:") == 'b' && same_text(optarg, "1"));
  CHECK(getopt(8, words, ":ab:") == '?' && optopt == 'x');
  CHECK(getopt(8, words, "ab:") == 'b' && same_text(optarg, "2") && getopt(8, words, "ab:") == -1);
  CHECK(optind == 6 && same_text(words[6], "one") && same_text(words[7], "-a"));
}

TEST(getopt_long_takes_any_unique_start_of_a_name) {
  if (!test_has_one_thread(test))
    return;
  static int flag;
  static const struct option names[] = {
      {"size", required_argument, NULL, 's'}, {"silent", no_argument, &flag, 7}, {0}};
  char *words[] = {"tool", "--siz=4", "--si", "-silent", "--size", NULL};
  int place = -1;
  optind = opterr = 0;
  CHECK(getopt_long(5, words, "", names, &place) == 's' && place == 0 && same_text(optarg, "4"));
  CHECK(getopt_long(5, words, "", names, &place) == '?');
  CHECK(getopt_long_only(5, words, "", names, &place) == 0 && place == 1 && flag == 7);
  CHECK(getopt_long(5, words, ":", names, NULL) == ':' && optopt == 's');
  opterr = 1;
}

TEST(basename_and_dirname_split_a_path) {
  static const char rows[][3][8] = {{"/a//b//", "/a", "b"}, {"a", ".", "a"},  {"/a", "/", "a"},
                                    {"/", "/", "/"},        {"a/", ".", "a"}, {"", ".", "."}};
#pragma nounroll
  for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
    char path[8];
    reference_copy(path, rows[row][0], sizeof path);
    CHECK(same_text(dirname(path), rows[row][1]));
    reference_copy(path, rows[row][0], sizeof path);
    CHECK(same_text(basename(path), rows[row][2]));
  }
}
