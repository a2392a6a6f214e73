"""A CuPy kernel with the heap, and with more output than CUDA's printf can hold."""

import cgpu.cupy

SOURCE = r"""
#include <cgpu.h>
#include <stdio.h>
#include <stdlib.h>

extern "C" __global__ void squares() {
  unsigned long number = cgpu_thread_index();
  char *line = (char *)malloc(64);
  snprintf(line, 64, "%lu squared is %lu", number, number * number);
  printf("%s\n", line);
  free(line);
}
"""


def main() -> None:
    module = cgpu.cupy.link(SOURCE)
    module.start()
    module.get_function("squares")((400,), (250,), ())
    module.flush()
    print("that was all")


if __name__ == "__main__":
    main()
