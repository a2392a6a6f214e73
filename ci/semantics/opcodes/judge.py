"""Compares the registers that the interpreter gives with those of a trial."""

import math

from opcodes.trial import Trial
from opcodes.wave import SCALAR_PAIRS, VECTOR_PAIRS, Pair, Wave
from pseudocode.values import Value


def judge(trial: Trial, offset: int, record: bytes) -> str | None:
    """Describes the first difference between `record` and the pseudocode's registers."""
    got = Wave(record)
    if got.pairs[Pair.CONTROL] >> 32 != offset ^ 0xFFFFFFFF:
        return "the kernel did not execute"
    got.pairs[Pair.CONTROL] %= 1 << 32
    if got.pairs == trial.after.pairs:
        return None
    for position, (expected, actual) in enumerate(zip(trial.after.pairs, got.pairs, strict=True)):
        if expected == actual or position in trial.unjudged:
            continue
        if not is_close(trial, position, expected, actual):
            return (
                f"{Wave.describe(position)} should be {expected:#x} and is {actual:#x}, "
                f"from {describe_inputs(trial, position, expected ^ actual)}"
            )
    return None


def is_close(trial: Trial, position: int, expected: int, actual: int) -> bool:
    """Any NaN is as good as another, since the pseudocode's arithmetic gives no payloads."""
    destination = trial.form.destination
    if not destination or not (width := destination.field.float_width):
        return False
    lane, pair = divmod(position - SCALAR_PAIRS, VECTOR_PAIRS)
    if lane < 0 or pair != destination.pair or not trial.before.pairs[Pair.EXEC] >> lane & 1:
        return False
    part = destination.parts[0]
    for low in range(part.low, part.low + part.size, width):
        left, right = Value("f", width, expected >> low), Value("f", width, actual >> low)
        near = abs(left.bits - right.bits) <= trial.exemption.tolerance
        if near or (math.isnan(left.number) and math.isnan(right.number)):
            actual ^= (left.bits ^ right.bits) << low
    return expected == actual


def describe_inputs(trial: Trial, position: int, wrong_bits: int) -> str:
    lane = (position - SCALAR_PAIRS) // VECTOR_PAIRS
    if lane < 0:
        lane = (wrong_bits.bit_length() - 1) % trial.lanes
    pairs = trial.before.pairs
    inputs = {
        f"S{index}": it.read(trial.before, lane) for index, it in enumerate(trial.form.sources)
    }
    if trial.form.destination:
        inputs["D0"] = trial.form.destination.read(trial.before, lane)
    inputs |= {"SCC": pairs[Pair.CONTROL], "EXEC": pairs[Pair.EXEC]}
    inputs["VCC"] = pairs[trial.form.mask_in or Pair.VCC]
    return ", ".join(f"{name} = {bits:#x}" for name, bits in inputs.items())
