"""Runs kernels through the HIP module API of the library under test.

The library ends its process at a fault or an unknown opcode. So it is loaded by a worker, which is
this file run as a program, and the worker launches from a fork that it replaces when it dies.
"""

import ctypes
import os
import pickle
import resource
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from toolchain import Clang, Target, output_of

LIBRARY = "libamdhip64.so"
STACK_BYTES = 16384
SECONDS_PER_LAUNCH = 60


class Launch(NamedTuple):
    """A call of `kernel(input, output)`. The output starts as zeros."""

    kernel: str
    blocks: int
    threads: int
    input: bytes
    output_bytes: int


# The output of a launch, or the message with which it stopped.
Outcome = bytes | str


@dataclass(frozen=True)
class Device:
    clang: Clang
    target: Target
    seed: int

    def run(self, image: Path, launches: list[Launch]) -> tuple[list[Outcome], set[str]]:
        """Gives the outcome of each launch, and the names of the opcodes that were executed."""
        if not launches:
            return [], set()
        with tempfile.NamedTemporaryFile("r") as trace:
            environment = {
                "CGPU_INTERPRETER_OBJDUMP": self.clang.objdump,
                "CGPU_INTERPRETER_PROCESSOR": self.target.processor,
                "CGPU_INTERPRETER_SEED": str(self.seed),
                "CGPU_INTERPRETER_TRACE_OPCODES": trace.name,
            }
            job = pickle.dumps((environment, [tuple(launch) for launch in launches]))
            answer = output_of(sys.executable, "-BS", __file__, image, given=job)
            return pickle.loads(answer), set(trace.read().split())


class Module:
    def __init__(self, image: bytes, launches: list[Launch]) -> None:
        self.hip = ctypes.CDLL(LIBRARY)
        self.handle, self.input, self.output = (ctypes.c_void_p() for _ in range(3))
        input_bytes = ctypes.c_size_t(max(len(launch.input) for launch in launches))
        output_bytes = ctypes.c_size_t(max(launch.output_bytes for launch in launches))
        self.call("hipInit", 0)
        self.call("hipDeviceSetLimit", 0, ctypes.c_size_t(STACK_BYTES))
        self.call("hipModuleLoadData", ctypes.byref(self.handle), image)
        self.call("hipMalloc", ctypes.byref(self.input), input_bytes)
        self.call("hipMalloc", ctypes.byref(self.output), output_bytes)

    def call(self, function: str, *arguments: object) -> None:
        if error := self.hip[function](*arguments):
            print(f"{function} returned {error}", file=sys.stderr, flush=True)
            os._exit(1)

    def launch(self, launch: Launch) -> bytes:
        kernel = ctypes.c_void_p()
        output = ctypes.create_string_buffer(launch.output_bytes)
        arguments = (ctypes.c_void_p * 2)(*map(ctypes.addressof, (self.input, self.output)))
        shape = (launch.blocks, 1, 1, launch.threads, 1, 1)
        self.call("hipModuleGetFunction", ctypes.byref(kernel), self.handle, launch.kernel.encode())
        self.call("hipMemcpyHtoD", self.input, launch.input, ctypes.c_size_t(len(launch.input)))
        self.call("hipMemcpyHtoD", self.output, output, ctypes.c_size_t(len(output)))
        self.call("hipModuleLaunchKernel", kernel, *shape, 0, None, arguments, None)
        self.call("hipDeviceSynchronize")
        self.call("hipMemcpyDtoH", output, self.output, ctypes.c_size_t(len(output)))
        return output.raw


def launch_in_fork(module: Module, launches: list[Launch]) -> list[Outcome]:
    """Gives the outcomes up to and including that of the first launch that stops."""
    outcomes: list[Outcome] = []
    with scratch_file() as outputs, scratch_file() as messages:
        if not (child := os.fork()):
            os.dup2(messages.fileno(), 1)
            os.dup2(messages.fileno(), 2)
            for launch in launches:
                signal.alarm(SECONDS_PER_LAUNCH)
                outputs.write(module.launch(launch))
                outputs.flush()
            ctypes.CDLL(None).exit(0)  # Runs the library's exit handlers, and none of Python's.
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        outputs.seek(0)
        messages.seek(0)
        for launch in launches:
            if not (output := outputs.read(launch.output_bytes)):
                ending = signal.strsignal(-status) if status < 0 else f"status {status}"
                return [*outcomes, f"{messages.read().decode(errors='replace').strip()} ({ending})"]
            outcomes.append(output)
    return outcomes


def scratch_file() -> BinaryIO:
    return open(os.memfd_create("scratch"), "w+b")


def serve(image: str) -> None:
    environment, rows = pickle.load(sys.stdin.buffer)
    os.environ.update(environment)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    launches = [Launch(*row) for row in rows]
    try:
        module = Module(Path(image).read_bytes(), launches)
    except (OSError, AttributeError) as error:
        sys.exit(f"cannot use {LIBRARY} as a HIP library: {error}")
    outcomes: list[Outcome] = []
    while len(outcomes) < len(launches):
        outcomes += launch_in_fork(module, launches[len(outcomes) :])
    pickle.dump(outcomes, sys.stdout.buffer)


if __name__ == "__main__":
    serve(*sys.argv[1:])
