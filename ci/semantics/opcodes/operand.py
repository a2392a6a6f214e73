"""Where an operand lives, and what its modifiers do to it. The pseudocode leaves both out."""

from dataclasses import dataclass
from typing import NamedTuple

from opcodes.manual import Field
from opcodes.wave import Pair, Wave, register


class Part(NamedTuple):
    """A run of bits in a register."""

    low: int
    size: int
    absolute: bool = False
    negated: bool = False
    extended: bool = False  # With its sign, to 32 bits.

    def read(self, bits: int) -> int:
        sign = 1 << self.size - 1
        bits = (bits >> self.low) % (sign if self.absolute else 2 * sign) ^ self.negated * sign
        return ((bits ^ sign) - sign) % (1 << 32) if self.extended else bits


@dataclass
class Operand:
    field: Field
    pair: Pair
    vector: bool
    parts: list[Part]  # From the lowest. A packed source has two.
    constant: int | None = None  # Takes the place of the register.
    constant_text: str = ""
    suffix: str = ""  # Names a half of the register.
    clears: bool = False  # A write zeroes the rest of the 32-bit register.

    def __str__(self) -> str:
        text = (
            self.constant_text or register(self.pair, self.vector, self.field.width) + self.suffix
        )
        part, *others = self.parts
        if others:
            return text
        text = f"|{text}|" if part.absolute else text
        return f"-{text}" if part.negated else f"sext({text})" if part.extended else text

    def position(self, lane: int) -> int:
        return Wave.position(self.pair, lane if self.vector else None)

    def read(self, wave: Wave, lane: int) -> int:
        if self.constant is not None:
            return self.constant
        bits = wave.pairs[self.position(lane)]
        return sum(part.read(bits) << index * part.size for index, part in enumerate(self.parts))

    def write(self, wave: Wave, lane: int, bits: int) -> None:
        low, size = self.parts[0].low, self.parts[0].size
        mask, position = (1 << size) - 1 << low, self.position(lane)
        kept = wave.pairs[position] & ~(0xFFFFFFFF if self.clears else mask)
        wave.pairs[position] = kept | bits << low & mask
