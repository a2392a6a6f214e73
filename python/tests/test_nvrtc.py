"""The headers alone, as CuPy and cuda.core give them to NVRTC. Nothing here runs."""

import io
from pathlib import Path

import cgpu
import cupy
import pytest
from cuda.core import Program, ProgramOptions
from cuda.pathfinder import find_nvidia_header_directory
from cupy.cuda import compiler
from packaging.version import Version

CUPYS = Path(cupy.__file__).parent / "_core" / "include"
CUPYS_FOLDERS = [CUPYS / "cupy/_cccl/libcudacxx", CUPYS / "cupy/_cccl/thrust", CUPYS]
HEADERS = sorted(
    path.name
    for folder in cgpu.nvrtc_include_dirs()
    for path in Path(folder).iterdir()
    if path.is_file() and path.name not in ["cmath", "features.h", "utility"]
)


@pytest.fixture(autouse=True)
def no_device(monkeypatch):
    monkeypatch.setattr(
        compiler, "_get_arch_for_options_for_nvrtc", lambda _: ("-arch=sm_90", "cubin")
    )


def compile_as_cupy(source, *options):
    """The machine code, which must come without a warning."""
    folders = [*CUPYS_FOLDERS, find_nvidia_header_directory("cudart")]
    options = (*cgpu.nvrtc_options(), "-ftz=true", *(f"-I{it}" for it in folders), *options)
    log = io.StringIO()
    code, _ = compiler.compile_using_nvrtc(source, options, arch="90", log_stream=log)
    assert log.getvalue().strip() == ""
    return code


@pytest.mark.parametrize("name, kernel", [("cupy_kernels", b"find"), ("cupy_column", b"format")])
def test_the_examples_for_cupy_compile(example, name, kernel):
    assert b".text." + kernel in compile_as_cupy(example(name).SOURCE)


def test_the_example_for_cuda_core_compiles(example):
    options = ProgramOptions(arch="sm_90", include_path=cgpu.nvrtc_include_dirs())
    program = Program(example("cuda_core").SOURCE, "c++", options)
    assert b".text.describe" in program.compile("cubin").code


def test_every_header_may_follow_those_of_an_elementwise_kernel():
    cupys = ["cupy/complex.cuh", "cupy/carray.cuh", "cupy/atomics.cuh", "cupy/math_constants.h"]
    source = "".join(f"#include <{name}>\n" for name in [*cupys, "cuda/std/cstdint", *HEADERS])
    source += "__global__ void use(double *at) { *at = cr_pow(*at, strtol((char *)at, 0, 10)); }"
    assert b".text._Z3usePd" in compile_as_cupy(source)


def test_libcudacxx_may_follow_ours():
    source = "#include <stdlib.h>\n#include <cuda/std/cstdint>\n__global__ void use(intmax_t) {}"
    assert b".text._Z3usex" in compile_as_cupy(source)


def test_what_other_compilers_bring_has_the_right_values():
    source = (Path(__file__).parent / "freestanding.cu").read_text()
    major, minor, patch = Version(cgpu.__version__).release
    assert compile_as_cupy(source, f"-DRELEASE={major * 10000 + minor * 100 + patch}")


def test_a_programs_own_standard_header_comes_first(tmp_path):
    (tmp_path / "stdint.h").write_text("typedef long int64_t;\n")
    source = "#include <stdint.h>\n__global__ void use(int64_t) {}"
    assert b".text._Z3usel" in compile_as_cupy(source, f"-I{tmp_path}")
