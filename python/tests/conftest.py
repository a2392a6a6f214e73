"""These tests use the installed wheel. ci/wheel installs it, and runs them."""

import ctypes
import importlib.util
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "python"


@pytest.fixture
def example():
    """Imports an example by its name, without running it."""

    def load(name):
        spec = importlib.util.spec_from_file_location(name, EXAMPLES / f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture
def gpu():
    try:
        status = ctypes.CDLL("libcuda.so.1").cuInit(0)
    except OSError:
        pytest.skip("this machine has no NVIDIA driver")
    if status:
        pytest.skip(f"the NVIDIA driver finds no GPU (error {status})")
