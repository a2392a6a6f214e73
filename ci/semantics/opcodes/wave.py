"""The registers that kernel.s.in loads before an instruction and stores after it."""

from array import array
from enum import IntEnum

FIRST_SCALAR, FIRST_VECTOR = 16, 4
SCALAR_PAIRS, VECTOR_PAIRS = 9, 4


class Pair(IntEnum):
    """A pair of registers. The first four are in both files, and the others are scalar."""

    D0 = 0
    S0 = 1
    S1 = 2
    S2 = 3
    MASK_OUT = 4
    MASK_IN = 5
    VCC = 6
    EXEC = 7
    CONTROL = 8  # SCC, then the offset of the instruction, which the kernel inverts as it ends.


class Wave:
    """A record of 64-bit pairs: the scalar ones, then the vector ones of each lane."""

    def __init__(self, record: bytes) -> None:
        self.pairs = array("Q", record)

    @staticmethod
    def size(lanes: int) -> int:
        return 8 * (SCALAR_PAIRS + VECTOR_PAIRS * lanes)

    def record(self, offset: int) -> bytes:
        """What the kernel needs to execute the instruction at `offset` on these registers."""
        pairs = self.pairs[:]
        pairs[Pair.CONTROL] |= offset << 32
        return pairs.tobytes()

    @staticmethod
    def position(pair: Pair, lane: int | None) -> int:
        return pair if lane is None else SCALAR_PAIRS + VECTOR_PAIRS * lane + pair

    @staticmethod
    def describe(position: int) -> str:
        if position >= SCALAR_PAIRS:
            lane, pair = divmod(position - SCALAR_PAIRS, VECTOR_PAIRS)
            return f"{register(Pair(pair), True, 64)} of lane {lane}"
        return "SCC" if position == Pair.CONTROL else register(Pair(position), False, 64)


def register(pair: Pair, vector: bool, width: int) -> str:
    if pair in (Pair.VCC, Pair.EXEC):
        return pair.name.lower() + ("" if width == 64 else "_lo")
    file, first = ("v", FIRST_VECTOR + 2 * pair) if vector else ("s", FIRST_SCALAR + 2 * pair)
    return f"{file}[{first}:{first + 1}]" if width == 64 else f"{file}{first}"
