"""Fills the registers that an instruction starts with."""

from functools import cache
from random import Random

import samples
from opcodes.forms import Form
from opcodes.manual import Field
from opcodes.wave import Pair, Wave

POOL_SIZE = 4096
SHARE_OF_TIES = 0.2


def fill(form: Form, random: Random) -> Wave:
    """Operands get values that suit their formats, and every other register gets noise."""
    lanes, per_lane = form.target.lanes, form.opcode.is_per_lane
    wave = Wave(random.randbytes(Wave.size(lanes)))
    most_lanes = random.getrandbits(lanes) | random.getrandbits(lanes)
    wave.pairs[Pair.EXEC] = most_lanes if per_lane else samples.integer(random, lanes)
    wave.pairs[Pair.CONTROL] = random.getrandbits(1)
    for operand in reversed(form.registers):
        contents = draw(random, operand.field, lanes if operand.vector else 1)
        for lane, bits in enumerate(contents):
            wave.pairs[operand.position(lane)] = bits
    for lane in range(lanes if per_lane else 1):
        if len(form.sources) > 1 and random.random() < SHARE_OF_TIES:
            one, other = random.sample(form.sources, 2)
            near = samples.neighbour(random, other.read(wave, lane), one.field.width)
            wave.pairs[one.position(lane)] = near
    return wave


def draw(random: Random, field: Field, count: int) -> list[int]:
    """Two values side by side, for packed formats and for the upper halves of registers."""
    width = max(field.width // 2 if field.format.startswith("PK2") else field.width, 16)
    values = pool(random, width, field.float_width > 0)
    lows, highs = random.choices(values, k=count), random.choices(values, k=count)
    return [(low | high << width) % (1 << 64) for low, high in zip(lows, highs, strict=True)]


@cache
def pool(random: Random, width: int, floating: bool) -> list[int]:
    if floating:
        return [samples.floating(random, width, signalling=True) for _ in range(POOL_SIZE)]
    return [samples.integer(random, width) for _ in range(POOL_SIZE)]
