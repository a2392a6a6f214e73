"""A RawKernel and an ElementwiseKernel that call the C library."""

import cgpu
import cupy
import numpy

SOURCE = r"""
#include <string.h>

extern "C" __global__ void find(const char *reads, int width, int *places) {
  const char *read = reads + threadIdx.x * width;
  const char *found = strstr(read, "GATTACA");
  places[threadIdx.x] = found ? found - read : -1;
}
"""


def main() -> None:
    find = cupy.RawKernel(SOURCE, "find", options=cgpu.nvrtc_options())
    reads = numpy.array([b"CCGATTACAGG", b"GATTAC", b"GATTACA"], dtype="S16")
    places = cupy.empty(len(reads), dtype=cupy.int32)
    find((1,), (len(reads),), (cupy.asarray(reads.view(numpy.uint8)), numpy.int32(16), places))
    print(places)

    power = cupy.ElementwiseKernel(
        "float64 base, float64 exponent",
        "float64 result",
        "result = cr_pow(base, exponent)",
        "exact_power",
        preamble="#include <cgpu_math.h>",
        options=cgpu.nvrtc_options(),
    )
    print(power(cupy.array([4.0, 2.0]), 0.5).tolist())


if __name__ == "__main__":
    main()
