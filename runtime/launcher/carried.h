// The program that `cgpu cc` has linked into this launcher, if there is one.
#ifndef CGPU_LAUNCHER_CARRIED_H
#define CGPU_LAUNCHER_CARRIED_H

#include "image.h"
#include <stdbool.h>

bool carries_a_program(void);

// `name` is what messages call it.
struct image carried_image(const char *name);

#endif
