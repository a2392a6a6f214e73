"""CuPy modules with the linked library: the heap, files, and a printf that loses nothing."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import cupy
from cupy.cuda import runtime

from cgpu import _services, linking

__all__ = ["Module", "link"]

# A kernel whose need the linker cannot tell gets only the device's limit, and printf alone can
# overflow the default of 1 KiB.
_LEAST_STACK = 2048
_DEVICE_ERRORS = (runtime.CUDARuntimeError, cupy.cuda.driver.CUDADriverError)


def link(source: str, *, options: Iterable[str] = (), heap_size: int | None = None) -> Module:
    """Compiles `source` for the current device, and links the library to it.

    `options` are NVRTC's. `heap_size` is in bytes; without it, a module that allocates has 64 MiB.
    """
    processor = f"sm_{cupy.cuda.Device().compute_capability}"
    cupys_headers = Path(cupy.__file__).parent / "_core" / "include"
    options = options if isinstance(options, str) else [*options, f"-I{cupys_headers}"]
    return Module(linking.build(source, processor, options=options, heap_size=heap_size))


class Module:
    """Kernels on one device, with a heap of their own. `link` makes one.

    In a `with` statement it starts the host services, and stops them at the end.
    """

    def __init__(self, cubin: bytes) -> None:
        self._device = cupy.cuda.Device()
        self._running: contextlib.ExitStack | None = None
        # CuPy takes machine code only from a file. It reads the file once, and knows the module by
        # that path from then on.
        with tempfile.NamedTemporaryFile(prefix="cgpu-", suffix=".cubin") as file:
            file.write(cubin)
            file.flush()
            self._raw = cupy.RawModule(path=file.name)
            self._raw.compile()

    def get_function(self, name: str) -> cupy.RawKernel:
        """The kernel of this name, which the source declares as `extern "C" __global__`."""
        with self._device:
            return self._raw.get_function(name)

    def get_global(self, name: str) -> cupy.cuda.MemoryPointer:
        """The `__device__` variable of this name."""
        with self._device:
            return self._raw.get_global(name)

    def start(self) -> None:
        """Starts the host services. Until then printf is CUDA's, and files cannot be opened."""
        _flush_python()
        if self._running is not None:
            return
        with self._device, contextlib.ExitStack() as undo:
            runtime.deviceSynchronize()
            if runtime.deviceGetLimit(runtime.cudaLimitStackSize) < _LEAST_STACK:
                runtime.deviceSetLimit(runtime.cudaLimitStackSize, _LEAST_STACK)
            # With unified addressing, the device reaches this memory at the host's address.
            channel = runtime.hostAlloc(_services.channel_size(), runtime.hostAllocMapped)
            undo.callback(_free, channel)
            self._server = _services.Server(channel)
            undo.callback(self._server.close)
            if self._attach(channel) != 0:
                raise RuntimeError("the module refuses the channel; link it again with this cgpu")
            self._running = undo.pop_all()
        self._process = os.getpid()
        atexit.register(self._stop_at_exit)

    def flush(self) -> None:
        """Waits until the device's kernels have finished, and all their output is written."""
        _flush_python()
        try:
            self._device.synchronize()
        finally:
            # What a kernel printed before it failed is often the explanation.
            if self._running is not None:
                self._server.flush()

    def stop(self) -> None:
        """Flushes, closes the files that kernels opened, and ends the host services."""
        if self._running is None:
            return
        atexit.unregister(self._stop_at_exit)
        with self._device, self._running:
            try:
                self.flush()
            finally:
                self._running = None
                # A device that has failed runs no more kernels, so it need not detach.
                with contextlib.suppress(*_DEVICE_ERRORS):
                    self._attach(0)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _attach(self, channel: int) -> int:
        result = cupy.empty(1, cupy.int32)
        self.get_function(linking.ATTACH_KERNEL)((1,), (1,), (cupy.uintp(channel), result))
        return int(result.item())

    def _stop_at_exit(self) -> None:
        # A child of fork has neither the server's thread nor the device.
        if os.getpid() == self._process:
            self.stop()


def _free(channel: int) -> None:
    """A device that has failed refuses this too, and that failure has been reported."""
    with contextlib.suppress(*_DEVICE_ERRORS):
        runtime.freeHost(channel)


def _flush_python() -> None:
    """The server writes past Python's buffers, so what those hold must go first."""
    for stream in filter(None, [sys.stdout, sys.stderr]):
        stream.flush()
