#include "options.h"
#include "outcome.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: cgpu-launch [--threads N] [--blocks N] [--timeout S] "
                            "[--stack BYTES] [--guarded-memory] [--] IMAGE [ARGS...]";

enum { MOST_THREADS = 1024, LONGEST_TIMEOUT = 1000000000 };

static uint32_t parse_count(const char *option, const char *text, uint32_t most) {
  char *end;
  unsigned long long value = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || value < 1 || value > most)
    fail(STATUS_ERROR, "%s cannot be '%s'; give a whole number from 1 to %u", option, text, most);
  return (uint32_t)value;
}

static double parse_seconds(const char *option, const char *text) {
  char *end;
  double value = strtod(text, &end);
  if (end == text || *end || !(value >= 0 && value <= LONGEST_TIMEOUT))
    fail(STATUS_ERROR, "%s cannot be '%s'; give seconds, such as 2.5, or 0 for no limit", option,
         text);
  return value;
}

static const char *take_value(const char *option, char ***next) {
  if (!**next)
    fail(STATUS_ERROR, "%s has no value; %s", option, usage);
  return *(*next)++;
}

struct options parse_options(int count, char **words) {
  struct options options = {.threads = 1, .blocks = 1};
  char **next = words + 1;
  while (*next && **next == '-') {
    const char *option = *next++;
    if (strcmp(option, "--") == 0)
      break;
    if (strcmp(option, "--threads") == 0) {
      options.threads = parse_count(option, take_value(option, &next), MOST_THREADS);
    } else if (strcmp(option, "--blocks") == 0) {
      options.blocks = parse_count(option, take_value(option, &next), INT32_MAX);
    } else if (strcmp(option, "--timeout") == 0) {
      options.timeout = parse_seconds(option, take_value(option, &next));
    } else if (strcmp(option, "--stack") == 0) {
      options.stack_bytes = parse_count(option, take_value(option, &next), INT32_MAX);
    } else if (strcmp(option, "--guarded-memory") == 0) {
      options.guarded_memory = true;
    } else if (strcmp(option, "--help") == 0) {
      puts(usage);
      exit(0);
    } else {
      fail(STATUS_ERROR, "unknown option '%s'; %s", option, usage);
    }
  }
  if (!*next)
    fail(STATUS_ERROR, "no image was named; %s", usage);
  options.arguments = next;
  options.argument_count = count - (int)(next - words);
  return options;
}

// An empty variable counts as none.
static const char *variable(const char *name) {
  const char *text = getenv(name);
  return text && *text ? text : NULL;
}

static uint32_t read_count(const char *name, uint32_t most, uint32_t otherwise) {
  const char *text = variable(name);
  return text ? parse_count(name, text, most) : otherwise;
}

struct options read_variables(int count, char **words) {
  name_variables_in_messages();
  const char *timeout = variable("CGPU_TIMEOUT");
  return (struct options){
      .threads = read_count("CGPU_THREADS", MOST_THREADS, 1),
      .blocks = read_count("CGPU_BLOCKS", INT32_MAX, 1),
      .timeout = timeout ? parse_seconds("CGPU_TIMEOUT", timeout) : 0,
      .stack_bytes = read_count("CGPU_STACK", INT32_MAX, 0),
      .argument_count = count,
      .arguments = words,
  };
}
