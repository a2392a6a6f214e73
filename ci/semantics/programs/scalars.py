"""The C types that programs compute with, and the layout of their inputs."""

import struct
from dataclasses import dataclass
from random import Random

import samples

OPERANDS_PER_TYPE = 3


@dataclass(frozen=True)
class Scalar:
    kind: str  # "i", "u" or "f"
    bits: int

    @property
    def member(self) -> str:
        return f"{self.kind}{self.bits}"

    @property
    def name(self) -> str:
        if self.kind == "f":
            return "float" if self.bits == 32 else "double"
        return f"{'u' if self.kind == 'u' else ''}int{self.bits}_t"

    def facts(self) -> dict[str, str]:
        """The placeholders of operations.toml that depend on the type alone."""
        sign = 1 << self.bits - 1
        limits = {"i": (sign, sign - 1), "u": (0, 2 * sign - 1), "f": (sign, 1)}[self.kind]
        return {
            "type": self.name,
            "bits": str(self.bits),
            "member": self.member,
            "unsigned": f"uint{self.bits}_t",
            "wide": f"uint{max(self.bits, 32)}_t",
            "f": "f" if self.bits == 32 else "",
            "minimum": self.literal(limits[0]),
            "maximum": self.literal(limits[1]),
        }

    def sample(self, random: Random) -> int:
        if self.kind == "f":
            return samples.floating(random, self.bits, signalling=False)
        return samples.integer(random, self.bits)

    def literal(self, pattern: int) -> str:
        if self.kind == "f":
            encoded = pattern.to_bytes(self.bits // 8, "little")
            text = float.hex(struct.unpack("<f" if self.bits == 32 else "<d", encoded)[0])
            text = text.replace("inf", "__builtin_inf()").replace("nan", '__builtin_nan("")')
        elif pattern >> 64:
            text = f"((uint128_t){pattern >> 64:#x} << 64 | {pattern % (1 << 64):#x})"
        else:
            text = hex(pattern)
        return f"(({self.name}){text})"


# Widest first, so that the members of a struct need no padding between them.
SCALARS = {
    f"{kind}{bits}": Scalar(kind, bits)
    for bits in (128, 64, 32, 16, 8)
    for kind in ("iuf" if bits in (32, 64) else "iu")
}

# The bit patterns in one `struct operands`, by their names in C, such as "u32[1]".
Operands = dict[str, int]


def declare_members() -> str:
    return "\n".join(f"  {it.name} {it.member}[{OPERANDS_PER_TYPE}];" for it in SCALARS.values())


def sample_operands(random: Random) -> Operands:
    operands: Operands = {}
    for scalar in SCALARS.values():
        patterns = [scalar.sample(random) for _ in range(OPERANDS_PER_TYPE)]
        if random.randrange(4) == 0:
            near = samples.neighbour(random, patterns[1], scalar.bits)
            patterns[0] = patterns[1] if scalar.kind == "f" else near  # No signalling NaN.
        operands |= {f"{scalar.member}[{index}]": bits for index, bits in enumerate(patterns)}
    return operands


def encode(operands: Operands) -> bytes:
    members = b"".join(
        bits.to_bytes(SCALARS[name.split("[")[0]].bits // 8, "little")
        for name, bits in operands.items()
    )
    return members + bytes(-len(members) % 16)
