// Reads a command line as GNU's getopt does: options may follow operands, which move to the end.
#ifndef CGPU_UNISTD_OPTIONS_H
#define CGPU_UNISTD_OPTIONS_H

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The rest of a word of short options, or null between words.
static const char *options_rest;
// The operands that have been passed are words [first, end), and the options after them have yet
// to move in front.
static int options_first_operand, options_operands_end;

struct options_call {
  int count;
  char **words;
  // Without the marks that come first.
  const char *letters;
  // '+' to stop at an operand, '-' to return it, or else 0.
  char order;
  bool is_quiet;
  const struct option *names;
  int *index;
  bool takes_one_dash;
};

static inline void options_reverse(char **words, int first, int end) {
  for (; first < --end; first++) {
    char *word = words[first];
    words[first] = words[end];
    words[end] = word;
  }
}

static inline void options_gather_operands(char **words) {
  int count = options_operands_end - options_first_operand;
  if (count > 0) {
    options_reverse(words, options_first_operand, options_operands_end);
    options_reverse(words, options_operands_end, optind);
    options_reverse(words, options_first_operand, optind);
  }
  options_first_operand = optind - count;
  options_operands_end = optind;
}

static inline bool options_is_operand(const char *word) {
  return word[0] != '-' || word[1] == '\0';
}

// Returns false if the options have ended. `optind` is then the first operand.
static inline bool options_find_word(const struct options_call *call) {
  // The program may have started again.
  if (options_operands_end > optind || optind == 1)
    options_first_operand = options_operands_end = optind;
  options_gather_operands(call->words);
  while (!call->order && optind < call->count && options_is_operand(call->words[optind]))
    options_operands_end = ++optind;
  if (optind < call->count && strcmp(call->words[optind], "--") != 0)
    return call->order != '+' || !options_is_operand(call->words[optind]);
  optind += optind < call->count;
  options_gather_operands(call->words);
  optind = options_operands_end = options_first_operand;
  return false;
}

// `format` has the program's name, and then the option's dashes and its name.
__attribute__((noinline, unused)) static int options_refuse(const struct options_call *call,
                                                            const char *format, const char *dashes,
                                                            const char *name, int option) {
  if (opterr && !call->is_quiet)
    (void)fprintf(stderr, format, call->words[0], dashes, name);
  optopt = option;
  return '?';
}

static inline int options_lack_argument(const struct options_call *call, const char *format,
                                        const char *dashes, const char *name, int option) {
  options_refuse(call, format, dashes, name, option);
  return call->is_quiet ? ':' : '?';
}

static inline const char *options_find_letter(const struct options_call *call, char letter) {
  return letter == ':' || letter == ';' ? NULL : strchr(call->letters, letter);
}

static inline int options_take_short(const struct options_call *call) {
  const char name[] = {*options_rest++, '\0'}, *known = options_find_letter(call, name[0]);
  int letter = (unsigned char)name[0];
  bool takes_argument = known && known[1] == ':';
  if (takes_argument && *options_rest != '\0')
    optarg = (char *)options_rest;
  if (takes_argument || *options_rest == '\0') {
    options_rest = NULL;
    optind++;
  }
  if (!known)
    return options_refuse(call, "%s: invalid option -- '%s%s'\n", "", name, letter);
  if (takes_argument && !optarg && known[2] != ':') {
    if (optind >= call->count)
      return options_lack_argument(call, "%s: option requires an argument -- '%s%s'\n", "", name,
                                   letter);
    optarg = call->words[optind++];
  }
  return letter;
}

// The option that `length` bytes of `name` are, or begin. `is_ambiguous` is set if they begin
// several.
static inline const struct option *options_find_name(const struct options_call *call,
                                                     const char *name, size_t length,
                                                     bool *is_ambiguous) {
  const struct option *found = NULL;
  for (const struct option *each = call->names; each->name; each++) {
    if (strncmp(each->name, name, length) != 0)
      continue;
    if (each->name[length] == '\0') {
      *is_ambiguous = false;
      return each;
    }
    *is_ambiguous |= found && (call->takes_one_dash || each->has_arg != found->has_arg ||
                               each->flag != found->flag || each->val != found->val);
    found = found ? found : each;
  }
  return found;
}

// Returns -1 if the word is to be read as short options.
static inline int options_take_long(const struct options_call *call, const char *word) {
  bool has_two_dashes = word[1] == '-', is_ambiguous = false;
  bool may_be_short = !has_two_dashes && options_find_letter(call, word[1]);
  if (!has_two_dashes && (!call->takes_one_dash || (may_be_short && word[2] == '\0')))
    return -1;
  const char *dashes = has_two_dashes ? "--" : "-", *name = word + 1 + has_two_dashes;
  const char *end = strchrnul(name, '=');
  const struct option *found = options_find_name(call, name, (size_t)(end - name), &is_ambiguous);
  if (!found && may_be_short)
    return -1;
  optind++;
  if (!found || is_ambiguous)
    return options_refuse(
        call, found ? "%s: option '%s%s' is ambiguous\n" : "%s: unrecognized option '%s%s'\n",
        dashes, name, 0);
  if (*end == '=') {
    if (found->has_arg == no_argument)
      return options_refuse(call, "%s: option '%s%s' doesn't allow an argument\n", dashes,
                            found->name, found->val);
    optarg = (char *)end + 1;
  } else if (found->has_arg == required_argument) {
    if (optind >= call->count)
      return options_lack_argument(call, "%s: option '%s%s' requires an argument\n", dashes,
                                   found->name, found->val);
    optarg = call->words[optind++];
  }
  if (call->index)
    *call->index = (int)(found - call->names);
  if (found->flag)
    *found->flag = found->val;
  return found->flag ? 0 : found->val;
}

// `names` is null for getopt.
__attribute__((noinline, unused)) static int options_next(int count, char *const *words,
                                                          const char *letters,
                                                          const struct option *names, int *index,
                                                          bool takes_one_dash) {
  char order = (char)(*letters == '+' || *letters == '-' ? *letters++ : 0);
  struct options_call call = {count,           (char **)words, letters, order,
                              *letters == ':', names,          index,   takes_one_dash};
  optarg = NULL;
  if (optind == 0) {
    optind = 1;
    options_rest = NULL;
  }
  if (optind > count || (!options_rest && !options_find_word(&call)))
    return -1;
  if (!options_rest) {
    int start = optind;
    if (options_is_operand(words[start])) {
      optarg = words[optind++];
      return 1;
    }
    int option = names ? options_take_long(&call, words[start]) : -1;
    if (optind != start)
      return option;
    options_rest = words[start] + 1;
  }
  return options_take_short(&call);
}

#endif
