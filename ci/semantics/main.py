"""Checks the AMD interpreter against AMD's pseudocode, and against the host on C programs."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from random import Random

import programs.check
from device import Device
from opcodes.check import OpcodeCheck, without_encoding
from opcodes.exceptions import exemption_of
from opcodes.manual import Manual
from programs.generate import Writer, deal
from toolchain import TARGETS, CheckError, Clang

KERNELS_PER_PROGRAM = 16
FAILURES_SHOWN = 10
# Floors for each target and Clang. They catch a check that has quietly stopped checking.
FEWEST_OPCODES = 520
FEWEST_RESULTS = 60_000
FEWEST_EXECUTED = 180


class Checker:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.clangs = [Clang(path) for path in options.clang]
        self.folder = Path(tempfile.mkdtemp(prefix="cgpu-semantics-"))
        self.failures = 0

    def devices(self) -> list[Device]:
        seed = self.options.seed
        return [Device(clang, target, seed) for target in TARGETS for clang in self.clangs]

    def report(self, device: Device, summary: str, failures: list[str]) -> None:
        print(f"{device.target}, {device.clang.name}: {summary}", flush=True)
        shown = failures if self.options.verbose else failures[:FAILURES_SHOWN]
        for failure in shown:
            print(f"FAILED: {failure}", flush=True)
        if len(shown) < len(failures):
            print(f"and {len(failures) - len(shown)} more, which --verbose shows")
        self.failures += len(failures)

    def list_names(self, title: str, names: Iterable[str]) -> None:
        if self.options.verbose and names:
            print(f"  {title}: {'; '.join(sorted(names))}")

    def check_opcodes(self) -> None:
        random = Random(self.options.seed)
        manuals = {it.family: Manual(self.options.manuals / it.family) for it in TARGETS}
        checks = {
            it: OpcodeCheck(manuals[it.family], it, random, self.options.scale) for it in TARGETS
        }
        for number, device in enumerate(self.devices()):
            report = checks[device.target].run(device, self.folder / f"opcodes{number}.s")
            report.failures += too_few("opcodes checked", len(report.checked), FEWEST_OPCODES)
            report.failures += too_few("results compared", report.results, FEWEST_RESULTS)
            partly = {name for name in report.checked if exemption_of(name).reason}
            summary = (
                f"{len(report.checked)} opcodes checked ({len(partly)} in part) in "
                f"{report.forms} forms, {report.results} results; not checked: "
                f"{len(report.exempt)} exempt, {len(report.unknown)} unknown to the interpreter, "
                f"{len(report.refused_forms)} forms that it refuses"
            )
            self.report(device, summary, report.failures)
            self.list_names("in part", partly)
            self.list_names("exempt", report.exempt)
            self.list_names("unknown", report.unknown)
            self.list_names("not on this target", report.absent)
            self.list_names("refused", report.refused_forms)

    def check_programs(self) -> None:
        random = Random(self.options.seed)
        deck, inputs = deal(random), programs.check.Inputs(random)
        for number, device in enumerate(self.devices()):
            total = programs.check.Report()
            for turn in range(self.options.scale):
                for level in ("-O0", "-O2"):
                    program = Writer(random).program(deck, KERNELS_PER_PROGRAM)
                    source = self.folder / f"program{number}-{turn}{level}.c"
                    report = programs.check.check(device, level, program, inputs, source)
                    total.statements += report.statements
                    total.executed |= set(map(without_encoding, report.executed))
                    total.failures += report.failures
            summary = (
                f"{total.statements} C statements, which executed {len(total.executed)} opcodes"
            )
            total.failures += too_few("opcodes executed", len(total.executed), FEWEST_EXECUTED)
            self.report(device, summary, total.failures)
            self.list_names("executed", total.executed)


def too_few(what: str, count: int, fewest: int) -> list[str]:
    return [f"only {count} {what}; there should be {fewest} or more"] if count < fewest else []


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ci/semantics/run", description=__doc__)
    option = parser.add_argument
    option("--clang", action="append", required=True, metavar="PATH", help="may be repeated")
    option("--seed", type=int, default=1, metavar="N", help="chooses programs and operands")
    option("--scale", type=positive, default=1, metavar="N", help="multiplies their number")
    option("--only", choices=["opcodes", "programs"], help="run one of the two checks")
    option("--verbose", action="store_true", help="list every failure and unchecked opcode")
    option("--manuals", type=Path, required=True, help=argparse.SUPPRESS)
    if "CGPU_INTERPRETER_OBJDUMP" not in os.environ:
        parser.error("start it in the interpreter: cargo xtask interpret ci/semantics/run -- ...")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        checker = Checker(options)
        if options.only != "programs":
            checker.check_opcodes()
        if options.only != "opcodes":
            checker.check_programs()
    except CheckError as error:
        print(f"semantics: {error}", file=sys.stderr)
        return 2
    settings = f"seed {options.seed}, scale {options.scale}, {sum(os.times()[:4]):.0f} s of CPU"
    if checker.failures:
        print(f"semantics: {checker.failures} failed ({settings}); see {checker.folder}")
        return 1
    shutil.rmtree(checker.folder)
    print(f"semantics: no differences ({settings})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
