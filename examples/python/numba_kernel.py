"""A Numba kernel that parses numbers, and formats their correctly rounded roots."""

from typing import Any

import numpy
from cgpu.numba import cr_pow, snprintf, strtod
from numba import cuda


def format_roots(text: Any, roots: Any) -> None:
    row = cuda.grid(1)
    if row < len(text):
        root = cr_pow(strtod(text[row], None), 0.5)
        snprintf(roots[row], roots.shape[1], "%d: %.17g", row, root)


def main() -> None:
    rows = numpy.array([[b"2"], [b"6.25"], [b"1e100"]], dtype="S32").view(numpy.uint8)
    roots = cuda.to_device(numpy.zeros_like(rows))
    cuda.jit(format_roots)[1, 32](cuda.to_device(rows), roots)
    print(roots.copy_to_host().view("S32").ravel().tolist())


if __name__ == "__main__":
    main()
