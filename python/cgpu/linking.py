"""Compiles CUDA source and links the whole library to it. This needs no GPU."""

import operator
from collections.abc import Iterable

from cgpu._package import FOLDER, LIBRARIES, nvrtc_options_for

try:
    from cuda.bindings import nvjitlink, nvrtc
    from cuda.pathfinder import find_nvidia_header_directory
except ImportError as error:
    raise ImportError("linking needs NVIDIA's bindings: pip install 'cgpu[link]'") from error

__all__ = ["BuildError", "build"]

ATTACH_KERNEL = "__cgpu_attach_kernel"
_HEAP_SIZES = range(1 << 16, 1 << 40)


class BuildError(RuntimeError):
    """The source did not compile or link. The message has the tool's own."""


def build(
    source: str, processor: str, *, options: Iterable[str] = (), heap_size: int | None = None
) -> bytes:
    """The cubin of `source` for a processor such as "sm_90", with the library in it.

    `options` are NVRTC's. `heap_size` is in bytes; without it, a module that allocates has 64 MiB.
    """
    if isinstance(options, str):
        raise TypeError(f"options must be several strings, such as ({options!r},)")
    own = [*nvrtc_options_for("cgpu"), f"-arch={processor}", "-rdc=true"]
    own.append(f"--pre-include={FOLDER / 'module.h'}")
    if heap_size is not None:
        if operator.index(heap_size) not in _HEAP_SIZES:
            raise ValueError(f"heap_size is {heap_size}; give bytes, from 65536 and below 2**40")
        own.append(f"-D__CGPU_MODULE_HEAP_SIZE={operator.index(heap_size)}UL")
    folders = filter(None, map(find_nvidia_header_directory, ["cudart", "cccl"]))
    return _link(_compile(source, [*own, *options, *(f"-I{it}" for it in folders)]), processor)


def _compile(source: str, options: list[str]) -> bytes:
    _, program = nvrtc.nvrtcCreateProgram(source.encode(), b"module.cu", 0, [], [])
    try:
        (status,) = nvrtc.nvrtcCompileProgram(
            program, len(options), [it.encode() for it in options]
        )
        if status != nvrtc.nvrtcResult.NVRTC_SUCCESS:
            log = bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1])
            nvrtc.nvrtcGetProgramLog(program, log)
            raise BuildError(f"NVRTC cannot compile the source:\n{_text(log)}")
        cubin = bytearray(nvrtc.nvrtcGetCUBINSize(program)[1])
        nvrtc.nvrtcGetCUBIN(program, cubin)
        return bytes(cubin)
    finally:
        nvrtc.nvrtcDestroyProgram(program)


def _link(code: bytes, processor: str) -> bytes:
    linker = nvjitlink.create(1, [f"-arch={processor}"])
    try:
        nvjitlink.add_data(linker, nvjitlink.InputType.CUBIN, code, len(code), "module.cu")
        nvjitlink.add_file(linker, nvjitlink.InputType.LIBRARY, str(LIBRARIES / "libcgpu-nvcc.a"))
        nvjitlink.complete(linker)
        cubin = bytearray(nvjitlink.get_linked_cubin_size(linker))
        nvjitlink.get_linked_cubin(linker, cubin)
        return bytes(cubin)
    except nvjitlink.nvJitLinkError as error:
        log = bytearray(nvjitlink.get_error_log_size(linker))
        nvjitlink.get_error_log(linker, log)
        raise BuildError(f"the module does not link:\n{_text(log)}") from error
    finally:
        nvjitlink.destroy(linker)


def _text(log: bytearray) -> str:
    return log.decode(errors="replace").rstrip("\0\n")
