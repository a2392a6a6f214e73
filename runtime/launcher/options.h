// The launcher's settings.
#ifndef CGPU_LAUNCHER_OPTIONS_H
#define CGPU_LAUNCHER_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct options {
  uint32_t threads; // In each block.
  uint32_t blocks;
  double timeout;     // In seconds; 0 for none.
  size_t stack_bytes; // For each thread; 0 for the target's default.
  bool guarded_memory;
  int argument_count;
  char **arguments; // The image's path comes first.
};

struct options parse_options(int count, char **words);

// For a launcher that carries its program: every word is the program's, and the settings are in
// the environment.
struct options read_variables(int count, char **words);

#endif
