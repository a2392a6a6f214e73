"""One execution of an instruction: the registers before it, and the pseudocode's after it."""

from opcodes.exceptions import exemption_of
from opcodes.forms import Form
from opcodes.manual import Manual
from opcodes.wave import Pair, Wave
from pseudocode.evaluate import Variables
from pseudocode.values import Value

# The numbers by which the pseudocode finds its vector registers.
SOURCE, DESTINATION = 0, 1


class Trial:
    def __init__(self, form: Form, manual: Manual, before: Wave) -> None:
        self.form, self.lanes = form, form.target.lanes
        self.exemption = exemption_of(form.opcode.name)
        self.run = manual.translate(form.opcode.pseudocode)
        condition = self.exemption.when.replace(".real", f".{form.opcode.name[-3:]}")
        self.is_exempt = manual.translate(condition or "0")
        self.results = 0  # How many the pseudocode gave.
        self.before = before
        self.after = Wave(before.pairs.tobytes())
        self.unjudged: set[int] = set()  # Positions in the record.
        if form.opcode.is_per_lane:
            self._evaluate_lanes()
        else:
            self._evaluate_once()

    def _shared_variables(self) -> Variables:
        pairs = self.before.pairs
        numbers = {
            "OPSEL": 0,
            "OPSEL_HI": 0,
            "NEG": 0,
            "SRC0": SOURCE,
            "VDST": DESTINATION,
            "WAVE32": self.lanes == 32,
            "WAVE64": self.lanes == 64,
            "SCC": pairs[Pair.CONTROL],
            "VCC": pairs[self.form.mask_in or Pair.VCC],
            "EXEC": pairs[Pair.EXEC],
            "EXEC_LO": pairs[Pair.EXEC] % (1 << 32),
            "D0": 0,
            "D1": 0,
        }
        return {
            name: Value("u", 64, bits) for name, bits in (numbers | self.form.variables).items()
        }

    def _evaluate(self, shared: Variables, lane: int) -> Variables:
        variables = shared | {"laneId": Value("u", 32, lane)}
        for index, source in enumerate(self.form.sources):
            value = Value("u", max(source.field.width, 32), source.read(self.before, lane))
            variables[f"S{index}"] = variables[f"S[{index}]"] = value
        if destination := self.form.destination:
            variables["D0"] = Value("u", 64, destination.read(self.before, lane))
            if (exempt := self.is_exempt(variables)) and exempt.bits:
                self.unjudged.add(destination.position(lane))
                return variables
        first_source = variables["S0"]
        self.run(variables)
        self.results += 1
        if destination:
            destination.write(self.after, lane, variables["D0"].bits)
        if variables["S0"] is not first_source:
            self.form.sources[0].write(self.after, lane, variables["S0"].bits)
        return variables

    def _evaluate_once(self) -> None:
        """For a scalar instruction, or one that moves data between lanes."""
        shared, destination = self._shared_variables(), self.form.destination
        if destination and self.form.encoding[0] == "V":
            for lane in range(self.lanes):
                for number, operand in ((SOURCE, self.form.sources[0]), (DESTINATION, destination)):
                    bits = operand.read(self.before, lane)
                    shared[f"VGPR[{lane}][{number}]"] = Value("u", 32, bits)
        variables = self._evaluate(shared, 0)
        if destination and destination.vector:
            for lane in range(self.lanes):
                destination.write(self.after, lane, variables[f"VGPR[{lane}][{DESTINATION}]"].bits)
        self.after.pairs[Pair.EXEC] = variables["EXEC"].bits
        self.after.pairs[Pair.CONTROL] = variables["SCC"].bits

    def _evaluate_lanes(self) -> None:
        """A mask that an instruction writes has zeros for the inactive lanes."""
        shared, form = self._shared_variables(), self.form
        mask = still_active = 0
        for lane in range(self.lanes):
            if self.before.pairs[Pair.EXEC] >> lane & 1:
                variables = self._evaluate(shared, lane)
                still_active |= variables["EXEC"].bits & 1 << lane
                if "D1" in form.opcode.pseudocode:
                    mask |= variables["D1"].bits << lane
                else:
                    mask |= variables["D0" if form.compares else "VCC"].bits & 1 << lane
        self.after.pairs[Pair.EXEC] = still_active
        if form.mask_out:
            kept = self.after.pairs[form.mask_out] >> self.lanes << self.lanes
            self.after.pairs[form.mask_out] = kept | mask
