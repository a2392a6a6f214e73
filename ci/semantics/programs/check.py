"""Builds a program for a processor and for the host, runs both and compares their results."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from device import Device, Launch
from programs.generate import BLOCKS, STATEMENTS_PER_KERNEL, THREADS, Program
from programs.scalars import encode, sample_operands
from toolchain import CheckError, Clang, attempt, output_of

RESULT_BYTES = 16
STATEMENT_BYTES = BLOCKS * THREADS * RESULT_BYTES
KERNEL_BYTES = STATEMENTS_PER_KERNEL * STATEMENT_BYTES
CELLS_BYTES = BLOCKS * THREADS * 48  # The cells precede the results in `struct output`.
C_FLAGS = ["-std=gnu17", "-w", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]
# The host's run also shows that the program's behaviour is defined.
HOST_FLAGS = ["-O0", "-fsanitize=undefined", "-fsanitize-trap=all", "-lm"]


class Inputs:
    def __init__(self, random: Random) -> None:
        self.uniform = [sample_operands(random) for _ in range(BLOCKS)]
        self.varying = [sample_operands(random) for _ in range(BLOCKS * THREADS)]
        self.encoded = b"".join(map(encode, self.uniform + self.varying))

    def describe(self, statement: str, thread: int) -> str:
        operands = {"uniform": self.uniform[thread // THREADS], "varying": self.varying[thread]}
        used = sorted(set(re.findall(r"(uniform|varying)->(\w+\[\d\])", statement)))
        return ", ".join(f"{source}->{name} = {operands[source][name]:#x}" for source, name in used)


@dataclass
class Report:
    statements: int = 0
    executed: set[str] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)


def check(device: Device, level: str, program: Program, inputs: Inputs, source: Path) -> Report:
    source.write_text(program.source)
    expected = run_on_host(device.clang, source, inputs)
    compiled = source.with_suffix(".o")
    flags = [*device.target.flags(), *C_FLAGS, level, "-nostdlibinc"]
    output_of(device.clang.path, *flags, "-c", source, "-o", compiled)
    launches = [
        Launch(name, BLOCKS, THREADS, inputs.encoded, CELLS_BYTES + KERNEL_BYTES)
        for name in program.kernels
    ]
    outcomes, executed = device.run(device.clang.link(compiled), launches)

    report = Report(executed=executed)
    for (name, statements), outcome, wanted in zip(
        program.kernels.items(), outcomes, split(expected, KERNEL_BYTES), strict=True
    ):
        if isinstance(outcome, str):
            report.failures.append(f"{name} of {source} stopped: {outcome}")
            continue
        results = split(outcome[CELLS_BYTES:], STATEMENT_BYTES)
        for statement, got, want in zip(
            statements, results, split(wanted, STATEMENT_BYTES), strict=True
        ):
            report.statements += 1
            if got != want:
                difference = describe_difference(statement, inputs, want, got)
                report.failures.append(f"{name} of {source} {difference}")
    return report


def run_on_host(clang: Clang, source: Path, inputs: Inputs) -> bytes:
    program = source.with_suffix(".host")
    output_of(clang.path, *C_FLAGS, source, *HOST_FLAGS, "-o", program)
    done = attempt(program, given=inputs.encoded)
    if done.returncode:
        raise CheckError(
            f"{source} ended with status {done.returncode} on the host; "
            "a form in ci/semantics/programs/operations.toml may have undefined behaviour"
        )
    return done.stdout


def split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def describe_difference(statement: str, inputs: Inputs, expected: bytes, got: bytes) -> str:
    pairs = list(zip(split(expected, RESULT_BYTES), split(got, RESULT_BYTES), strict=True))
    wrong = [thread for thread, (left, right) in enumerate(pairs) if left != right]
    host, interpreter = (int.from_bytes(result, "little") for result in pairs[wrong[0]])
    return (
        f"differs in {len(wrong)} of {len(pairs)} threads\n{statement}\n"
        f"  block {wrong[0] // THREADS}, thread {wrong[0] % THREADS}: "
        f"{inputs.describe(statement, wrong[0])}\n"
        f"  the host gives {host:#x}, the interpreter {interpreter:#x}"
    )
