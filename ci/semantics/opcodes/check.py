"""Finds the opcodes that the interpreter knows, and tries each against its pseudocode."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from device import Device, Launch
from opcodes.assemble import INSTRUCTION_BYTES, assemble
from opcodes.exceptions import exemption_of
from opcodes.forms import Form, plain_forms, varied_form
from opcodes.inputs import fill
from opcodes.judge import judge
from opcodes.manual import Manual, Opcode
from opcodes.trial import Trial
from opcodes.wave import Wave
from pseudocode.syntax import Unsupported
from toolchain import Target

VARIED_FORMS = 2
SCALAR_TRIALS = 16
VECTOR_LANES = 64
# How the interpreter says that it lacks an opcode or a modifier. Any other stop is a failure.
REFUSAL = re.compile("unknown (opcode|modifier|form)")


@dataclass
class Report:
    checked: set[str] = field(default_factory=set)
    exempt: set[str] = field(default_factory=set)
    unknown: set[str] = field(default_factory=set)  # To the interpreter.
    absent: set[str] = field(default_factory=set)  # In the manual, and not on this target.
    refused_forms: list[str] = field(default_factory=list)
    forms: int = 0
    results: int = 0
    failures: list[str] = field(default_factory=list)


class OpcodeCheck:
    """The check of one target. Its forms and trials are made once, and serve every Clang."""

    def __init__(self, manual: Manual, target: Target, random: Random, scale: int) -> None:
        self.manual, self.target, self.random = manual, target, random
        self.exempt = {name for name in manual.opcodes if exemption_of(name).is_total}
        self.unknown: set[str] = set()
        self.trials: dict[Form, list[Trial]] = {}
        self.forms = [
            form
            for opcode in manual.opcodes.values()
            if opcode.name not in self.exempt and self._suits_width(opcode)
            for form in (
                *plain_forms(opcode, target, random),
                *(varied_form(opcode, target, random) for _ in range(VARIED_FORMS * scale)),
            )
        ]
        self.known: set[str] = set()

    def _suits_width(self, opcode: Opcode) -> bool:
        return self.target.lanes == 64 or not opcode.name.endswith("exec_b64")

    def run(self, device: Device, source: Path) -> Report:
        wanted = [form for form in self.forms if form.opcode.name not in self.unknown]
        image, forms = assemble(device.clang, self.target, wanted, source)
        offsets = {form: index * INSTRUCTION_BYTES for index, form in enumerate(forms)}
        self._probe(device, image, offsets)
        absent = set(self.manual.opcodes) - self.exempt - self.known - self.unknown
        report = Report(exempt=self.exempt, unknown=self.unknown, absent=absent)
        launches = {}
        for form, offset in offsets.items():
            if form.opcode.name in self.known and (trials := self._trials_of(form, report)):
                launches[form] = self._launch([trial.before.record(offset) for trial in trials])
        outcomes, executed = device.run(image, list(launches.values()))
        executed = set(map(without_encoding, executed))
        for form, outcome in zip(launches, outcomes, strict=True):
            if isinstance(outcome, bytes):
                self._judge(form, offsets[form], outcome, report)
            elif REFUSAL.search(outcome):
                report.refused_forms.append(str(form))
            else:
                report.failures.append(f"`{form}` stopped: {outcome}")
        if missed := report.checked - executed:
            report.failures.append(f"the trace lacks {' '.join(sorted(missed))}")
        return report

    def _probe(self, device: Device, image: Path, offsets: dict[Form, int]) -> None:
        """Executes the first form of each new opcode, to learn whether the interpreter has it."""
        first = {
            form.opcode.name: offset
            for form, offset in reversed(offsets.items())
            if form.opcode.name not in self.known
        }
        blank = Wave(bytes(Wave.size(self.target.lanes)))
        launches = [self._launch([blank.record(offset)]) for offset in first.values()]
        for name, outcome in zip(first, device.run(image, launches)[0], strict=True):
            refused = isinstance(outcome, str) and REFUSAL.search(outcome)
            (self.unknown if refused else self.known).add(name)

    def _launch(self, records: list[bytes]) -> Launch:
        joined = b"".join(records)
        return Launch("check", len(records), self.target.lanes, joined, len(joined))

    def _trials_of(self, form: Form, report: Report) -> list[Trial]:
        if form not in self.trials:
            count = VECTOR_LANES // self.target.lanes if form.opcode.is_per_lane else SCALAR_TRIALS
            try:
                self.trials[form] = [
                    Trial(form, self.manual, fill(form, self.random)) for _ in range(count)
                ]
            except (Unsupported, KeyError) as error:
                report.failures.append(
                    f"cannot evaluate `{form}`: {error!r}; extend ci/semantics/pseudocode, "
                    "or give the reason in ci/semantics/opcodes/exceptions.toml"
                )
        return self.trials.get(form, [])

    def _judge(self, form: Form, offset: int, output: bytes, report: Report) -> None:
        size = Wave.size(self.target.lanes)
        report.forms += 1
        for index, trial in enumerate(self.trials[form]):
            if difference := judge(trial, offset, output[index * size : (index + 1) * size]):
                report.failures.append(f"`{form}`: {difference}")
                return
            report.results += trial.results
            if trial.results:
                report.checked.add(form.opcode.name)


def without_encoding(mnemonic: str) -> str:
    return re.sub("_(e32|e64|sdwa)$", "", mnemonic)
