"""One execution of an instruction: the registers before it, and the pseudocode's after it."""

import math
from functools import cache
from random import Random

import samples
from opcodes.exceptions import exemption_of
from opcodes.forms import Form
from opcodes.manual import Field, Manual
from opcodes.wave import SCALAR_PAIRS, VECTOR_PAIRS, Pair, Wave
from pseudocode.evaluate import Variables
from pseudocode.values import Value

POOL_SIZE = 4096


@cache
def pool(random: Random, width: int, floating: bool) -> list[int]:
    if floating:
        return [samples.floating(random, width, signalling=True) for _ in range(POOL_SIZE)]
    return [samples.integer(random, width) for _ in range(POOL_SIZE)]


def draw(random: Random, field: Field, count: int) -> list[int]:
    """Contents of registers. A 16-bit format fills both halves."""
    width = field.width // 2 if field.format.startswith("PK2") else field.width
    width = max(width, 16)
    values = pool(random, width, field.float_width > 0)
    lows, highs = random.choices(values, k=count), random.choices(values, k=count)
    return [(low | high << width) % (1 << 64) for low, high in zip(lows, highs, strict=True)]


class Trial:
    def __init__(self, form: Form, manual: Manual, random: Random) -> None:
        self.form, self.lanes = form, form.target.lanes
        self.exemption = exemption_of(form.opcode.name)
        self.run = manual.translate(form.opcode.pseudocode)
        self.is_exempt = manual.translate(
            self.exemption.when.replace(".real", f".{form.opcode.name[-3:]}") or "0"
        )
        self.results = 0  # How many the pseudocode gave.
        self.before = self._fill(random)
        self.after = Wave(self.before.pairs.tobytes())
        self.unjudged: set[int] = set()  # Positions in the record.
        if not form.opcode.is_per_lane:
            self._evaluate_once()
        else:
            self._evaluate_lanes()

    def _fill(self, random: Random) -> Wave:
        wave = Wave(random.randbytes(Wave.size(self.lanes)))
        active = random.getrandbits(64) | random.getrandbits(64)
        if not self.form.opcode.is_per_lane:
            active = samples.integer(random, self.lanes)
        wave.pairs[Pair.EXEC] = active % (1 << self.lanes)
        wave.pairs[Pair.CONTROL] = random.getrandbits(1)
        for operand in reversed(self.form.registers):
            for lane, bits in enumerate(
                draw(random, operand.field, self.lanes if operand.vector else 1)
            ):
                wave.pairs[operand.position(lane)] = bits
        if len(self.form.sources) > 1:
            for lane in range(self.lanes if self.form.encoding[0] == "V" else 1):
                if random.random() < 0.2:
                    one, other = random.sample(self.form.sources, 2)
                    near = samples.neighbour(random, other.read(wave, lane), one.field.width)
                    wave.pairs[one.position(lane)] = near
        return wave

    def _shared_variables(self) -> Variables:
        pairs = self.before.pairs
        numbers = {
            "OPSEL": 0,
            "OPSEL_HI": 0,
            "NEG": 0,
            "SRC0": 0,
            "VDST": 1,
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
        files = [self.form.sources[0], destination] if self.form.encoding[0] == "V" else []
        for number, operand in enumerate(files):
            for lane in range(self.lanes):
                if operand:
                    shared[f"VGPR[{lane}][{number}]"] = Value(
                        "u", 32, operand.read(self.before, lane)
                    )
        variables = self._evaluate(shared, 0)
        if destination and destination.vector:
            for lane in range(self.lanes):
                destination.write(self.after, lane, variables[f"VGPR[{lane}][1]"].bits)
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

    def judge(self, offset: int, record: bytes) -> str | None:
        """Describes the first difference between `record` and the pseudocode's registers."""
        got = Wave(record)
        if got.pairs[Pair.CONTROL] >> 32 != offset ^ 0xFFFFFFFF:
            return "the kernel did not execute"
        got.pairs[Pair.CONTROL] %= 1 << 32
        if got.pairs == self.after.pairs:
            return None
        for position, (expected, actual) in enumerate(
            zip(self.after.pairs, got.pairs, strict=True)
        ):
            if expected == actual or position in self.unjudged:
                continue
            if not self._is_close(position, expected, actual):
                return (
                    f"{Wave.describe(position)} should be {expected:#x} and is {actual:#x}, "
                    f"from {self._describe_inputs(position, expected ^ actual)}"
                )
        return None

    def _is_close(self, position: int, expected: int, actual: int) -> bool:
        """Any NaN is as good as another, since the pseudocode's arithmetic gives no payloads."""
        destination = self.form.destination
        if not destination or not (width := destination.field.float_width):
            return False
        lane, pair = divmod(position - SCALAR_PAIRS, VECTOR_PAIRS)
        if lane < 0 or pair != destination.pair or not self.before.pairs[Pair.EXEC] >> lane & 1:
            return False
        part = destination.parts[0]
        for low in range(part.low, part.low + part.size, width):
            left, right = Value("f", width, expected >> low), Value("f", width, actual >> low)
            near = abs(left.bits - right.bits) <= self.exemption.tolerance
            if near or (math.isnan(left.number) and math.isnan(right.number)):
                actual ^= (left.bits ^ right.bits) << low
        return expected == actual

    def _describe_inputs(self, position: int, wrong_bits: int) -> str:
        lane = (position - SCALAR_PAIRS) // VECTOR_PAIRS
        if lane < 0:
            lane = (wrong_bits.bit_length() - 1) % self.lanes
        pairs = self.before.pairs
        inputs = {
            f"S{index}": it.read(self.before, lane) for index, it in enumerate(self.form.sources)
        }
        if self.form.destination:
            inputs["D0"] = self.form.destination.read(self.before, lane)
        inputs |= {"SCC": pairs[Pair.CONTROL], "EXEC": pairs[Pair.EXEC]}
        inputs["VCC"] = pairs[self.form.mask_in or Pair.VCC]
        return ", ".join(f"{name} = {bits:#x}" for name, bits in inputs.items())
