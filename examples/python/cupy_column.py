"""Parses a column of decimal text on the GPU, raises the prices by 19%, and formats them back.

It checks every bit and byte against Python, and times the same job done through the host.
"""

import statistics
import time
from collections.abc import Callable

import cgpu
import cupy
import numpy

ROWS, WIDTH = 1_000_000, 32

SOURCE = r"""
#include <cgpu.h>
#include <stdio.h>
#include <stdlib.h>

extern "C" __global__ void parse(const char (*text)[32], double *numbers, long rows) {
  long row = cgpu_thread_index();
  if (row < rows)
    numbers[row] = strtod(text[row], NULL);
}

extern "C" __global__ void format(const double *numbers, char (*text)[32], long rows) {
  long row = cgpu_thread_index();
  if (row < rows)
    snprintf(text[row], sizeof text[row], "%.17g", numbers[row]);
}
"""

Job = Callable[[cupy.ndarray], tuple[cupy.ndarray, cupy.ndarray]]


def on_device(text: cupy.ndarray) -> tuple[cupy.ndarray, cupy.ndarray]:
    module = cupy.RawModule(code=SOURCE, options=cgpu.nvrtc_options())
    grid = ((ROWS + 255) // 256,), (256,)
    numbers, raised = cupy.empty(ROWS), cupy.zeros_like(text)
    module.get_function("parse")(*grid, (text, numbers, ROWS))
    module.get_function("format")(*grid, (numbers * 1.19, raised, ROWS))
    return numbers, raised


def through_host(text: cupy.ndarray) -> tuple[cupy.ndarray, cupy.ndarray]:
    numbers = numpy.array([float(row) for row in text.get().view(f"S{WIDTH}").tolist()])
    return cupy.asarray(numbers), column([b"%.17g" % it for it in (numbers * 1.19).tolist()])


def column(rows: list[bytes]) -> cupy.ndarray:
    return cupy.asarray(numpy.array(rows, dtype=f"S{WIDTH}").view(numpy.uint8))


def seconds(job: Job, text: cupy.ndarray) -> float:
    cupy.cuda.Device().synchronize()
    start = time.perf_counter()
    job(text)
    cupy.cuda.Device().synchronize()
    return time.perf_counter() - start


def main() -> None:
    prices = numpy.random.default_rng(1).lognormal(3, 4, ROWS).tolist()
    text = column([repr(price).encode() for price in prices])
    for ours, pythons in zip(on_device(text), through_host(text), strict=True):
        assert ours.get().tobytes() == pythons.get().tobytes()
    print(f"{ROWS} rows have the same bits and the same text as in Python")

    device, host = (
        statistics.median(seconds(job, text) for _ in range(5)) for job in (on_device, through_host)
    )
    print(f"on the GPU {device * 1e3:.2f} ms, through the host {host * 1e3:.0f} ms")
    print(f"{host / device:.0f} times as fast")


if __name__ == "__main__":
    main()
