"""A C library for GPU kernels.

With the options that these functions give, a kernel can include <string.h>, <stdlib.h>, <stdio.h>
or <cgpu_math.h> and call their functions, with nothing to link.

cgpu.numba declares the same functions for Numba. cgpu.cupy.link adds the heap, files and a printf
that loses nothing. Only those modules import a framework.
"""

from cgpu._package import INCLUDE, VERSION, nvrtc_folders_for, nvrtc_options_for

__all__ = ["__version__", "include_dir", "nvcc_options", "nvrtc_include_dirs", "nvrtc_options"]
__version__ = VERSION


def include_dir() -> str:
    """The folder of the headers, for a compiler's -I or PyTorch's `extra_include_paths`."""
    return str(INCLUDE / "cgpu-inline")


def nvrtc_include_dirs() -> list[str]:
    """That folder, and one with what NVRTC lacks, such as <stdint.h>. cuda.core's `include_path`
    takes them."""
    return nvrtc_folders_for("cgpu-inline")


def nvrtc_options() -> tuple[str, ...]:
    """The options for NVRTC, as CuPy's `options` takes them."""
    return nvrtc_options_for("cgpu-inline")


def nvcc_options() -> list[str]:
    """The options for nvcc or Clang."""
    return [f"-I{include_dir()}"]
