"""Runs each example on a GPU."""

import importlib.util
import subprocess
import sys

import pytest

from conftest import EXAMPLES

SQUARES = [f"{number} squared is {number * number}" for number in range(100_000)]
ROOTS = [b"0: 1.4142135623730951", b"1: 2.5", b"2: %.17g" % 1e50]

# The framework that each needs, and lines that it must print.
EXPECTED = {
    "cuda_core": ("cuda.core", [f"0.1 is stored as {0.1:.20f}"]),
    "cupy_column": ("cupy", ["1000000 rows have the same bits and the same text as in Python"]),
    "cupy_kernels": ("cupy", ["[ 2 -1  0]", "[2.0, 1.4142135623730951]"]),
    "cupy_linked": ("cupy", [*SQUARES, "that was all"]),
    "numba_kernel": ("numba", [str(ROOTS)]),
    "torch_extension": ("torch", ["[0.1, -2500.0, 0.25]"]),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_it_prints_the_right_results(gpu, name):
    framework, lines = EXPECTED[name]
    if not importlib.util.find_spec(framework):
        pytest.skip(f"{framework} is not installed")
    command = [sys.executable, EXAMPLES / f"{name}.py"]
    ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=600)
    assert not set(lines) - set(ran.stdout.splitlines())
