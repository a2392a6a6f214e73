"""Module's start, flush and stop with the real server. CuPy and the GPU are stand-ins: the kernels
are those of host_module.c, built for the host. HOST_MODULE names that shared library."""

import ctypes
import errno
import mmap
import os
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import cgpu.cupy
import numpy
import pytest


class RawModule:
    def __init__(self, path):
        self.path = path

    def compile(self):
        self.library = ctypes.CDLL(self.path)

    def get_function(self, name):
        def word(value):
            is_array = isinstance(value, numpy.ndarray)
            return ctypes.c_void_p(value.ctypes.data if is_array else int(value))

        return lambda grid, block, arguments: self.library[name](*map(word, arguments))


@pytest.fixture
def gpu_calls(monkeypatch):
    pinned = {}

    def allocate(size, flags):
        memory = mmap.mmap(-1, size)
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        pinned[address] = memory
        return address

    calls = SimpleNamespace(pinned=pinned, device=MagicMock(), set_limit=MagicMock())
    calls.device.__exit__.return_value = False
    cupy, runtime = cgpu.cupy.cupy, cgpu.cupy.runtime
    for owner, name, stand_in in [
        (cupy, "RawModule", RawModule),
        (cupy, "empty", numpy.empty),
        (cupy.cuda, "Device", lambda: calls.device),
        (runtime, "deviceSynchronize", lambda: None),
        (runtime, "deviceGetLimit", lambda limit: 1024),
        (runtime, "deviceSetLimit", calls.set_limit),
        (runtime, "hostAlloc", allocate),
        (runtime, "freeHost", pinned.pop),
    ]:
        monkeypatch.setattr(owner, name, stand_in)
    return calls


@pytest.fixture
def module(gpu_calls):
    if "HOST_MODULE" not in os.environ:
        pytest.skip("ci/wheel builds the stand-in for a GPU's module")
    made = cgpu.cupy.Module(Path(os.environ["HOST_MODULE"]).read_bytes())
    yield made
    made.stop()


def save(module, path):
    is_open = numpy.zeros(1, numpy.int32)
    module.get_function("save")((1,), (1,), (numpy.array([os.fsencode(path) + b"\0"]), is_open))
    return is_open[0] == 1


def test_every_line_arrives_by_the_flush(module, gpu_calls, capfd):
    module.start()
    module.start()
    module.get_function("count")((1,), (1,), (20_000,))
    module.flush()
    assert capfd.readouterr().out == "".join(f"line {line}\n" for line in range(20_000))
    assert len(gpu_calls.pinned) == 1
    gpu_calls.set_limit.assert_called_once_with(cgpu.cupy.runtime.cudaLimitStackSize, 2048)


def test_files_open_only_while_it_runs_and_it_can_start_again(module, gpu_calls, tmp_path):
    for name in ["first", "second"]:
        assert not save(module, tmp_path / name)
        with module:
            assert save(module, tmp_path / name)
        assert (tmp_path / name).read_text() == "saved"
        assert not gpu_calls.pinned


def test_a_file_that_cannot_be_written_is_an_error(module):
    module.start()
    assert save(module, "/dev/full")
    with pytest.raises(OSError) as failure:
        module.flush()
    assert failure.value.errno == errno.ENOSPC


def test_what_came_before_a_fault_is_delivered(module, gpu_calls, capfd):
    gpu_calls.device.synchronize.side_effect = RuntimeError("an illegal access")
    with pytest.raises(RuntimeError, match="illegal"), module:
        module.get_function("count")((1,), (1,), (2,))
    assert capfd.readouterr().out == "line 0\nline 1\n"
    assert not gpu_calls.pinned
