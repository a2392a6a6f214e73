"""A cuda.core program whose kernel formats a number."""

import ctypes

import cgpu
from cuda.core import (
    Device,
    LaunchConfig,
    LegacyPinnedMemoryResource,
    Program,
    ProgramOptions,
    launch,
)

SOURCE = r"""
#include <stdio.h>
#include <stdlib.h>

extern "C" __global__ void describe(char *text) {
  snprintf(text, 64, "0.1 is stored as %.20f", strtod("0.1", NULL));
}
"""


def main() -> None:
    device = Device()
    device.set_current()
    options = ProgramOptions(arch=f"sm_{device.arch}", include_path=cgpu.nvrtc_include_dirs())
    kernel = Program(SOURCE, "c++", options).compile("cubin").get_kernel("describe")
    stream = device.create_stream()
    text = LegacyPinnedMemoryResource().allocate(64)
    launch(stream, LaunchConfig(grid=1, block=1), kernel, text)
    stream.sync()
    print(ctypes.string_at(int(text.handle)).decode())


if __name__ == "__main__":
    main()
