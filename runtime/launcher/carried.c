#include "carried.h"

// cgpu-launch itself is linked without them.
extern const char cgpu_carried_image[] __attribute__((weak));
extern const char cgpu_carried_image_end[] __attribute__((weak));

bool carries_a_program(void) {
  return cgpu_carried_image != NULL;
}

struct image carried_image(const char *name) {
  return copy_image(name, cgpu_carried_image,
                    (size_t)(cgpu_carried_image_end - cgpu_carried_image));
}
