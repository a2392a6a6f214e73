"""The server of the host services: a thread of C code that carries out a GPU's printf and files.
runtime/server/cgpu_server.h describes its functions."""

import ctypes
import functools
import os

from cgpu._package import LIBRARIES


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(LIBRARIES / "libcgpu-server.so"), use_errno=True)
    library.cgpu_server_channel_size.restype = ctypes.c_size_t
    library.cgpu_server_start.restype = ctypes.c_void_p
    return library


def channel_size() -> int:
    return int(_library().cgpu_server_channel_size())


def _failure(number: int, what: str) -> OSError:
    return OSError(number, f"{what}: {os.strerror(number)}")


class Server:
    """Serves the channel at an address, which must outlast it."""

    def __init__(self, channel: int) -> None:
        address = _library().cgpu_server_start(ctypes.c_void_p(channel), None)
        if not address:
            raise _failure(ctypes.get_errno(), "the host services cannot start")
        self._server = ctypes.c_void_p(address)

    def flush(self) -> None:
        """Waits until all that the device has sent is written."""
        if number := _library().cgpu_server_flush(self._server):
            raise _failure(number, "the device's output was not all written")

    def close(self) -> None:
        """Flushes, closes the device's files and ends the thread."""
        _library().cgpu_server_stop(self._server)
        _library().cgpu_server_free(self._server)
