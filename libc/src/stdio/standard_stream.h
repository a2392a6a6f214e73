// The variables stdin, stdout and stderr.
#ifndef CGPU_STDIO_STANDARD_STREAM_H
#define CGPU_STDIO_STANDARD_STREAM_H

#include "internal/channel_layout.h"
#include <stdio.h>

// Offloading programs keep the system's declaration of the variable, so a GPU has it under its own
// name. On the host that name is the system's.
#if defined(__NVPTX__) || defined(__AMDGPU__)
// NOLINTBEGIN(bugprone-macro-parentheses): it is a declaration.
#define STANDARD_STREAM(name, number)                                                              \
  __attribute__((weak)) FILE *name##_variable __asm__(#name) = (FILE *)(number)
// NOLINTEND(bugprone-macro-parentheses)
#else
#define STANDARD_STREAM(name, number) static FILE *name##_variable = (FILE *)(number)
#endif

#endif
