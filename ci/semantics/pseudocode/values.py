"""Numbers of a fixed width, and the operators on them."""

import math
import operator
import re
import struct
from collections.abc import Callable
from typing import Any

from samples import FRACTION_BITS

PACKING = {16: struct.Struct("<e"), 32: struct.Struct("<f"), 64: struct.Struct("<d")}


class Value:
    """`kind` is "i" for signed, "u" for unsigned or "f" for floating.

    A value is its bits, so that a signalling NaN stays one. `number` is what they mean.
    """

    __slots__ = ("bits", "kind", "number", "width")

    def __init__(self, kind: str, width: int, bits: int) -> None:
        self.kind, self.width = kind, width
        self.bits = bits = bits & (1 << width) - 1
        self.number: Any = bits
        if kind == "f":
            self.number = PACKING[width].unpack(bits.to_bytes(width // 8, "little"))[0]
        elif kind == "i" and bits >> width - 1:
            self.number = bits - (1 << width)


FALSE, TRUE = Value("u", 1, 0), Value("u", 1, 1)


def real(width: int, number: float) -> Value:
    """Rounds to the nearest, and to even at a tie."""
    try:
        return Value("f", width, int.from_bytes(PACKING[width].pack(number), "little"))
    except OverflowError:
        return real(width, math.copysign(math.inf, number))


def literal(text: str) -> Value:
    width, _, rest = text.rpartition("'")
    suffix = re.sub(r"^(0x[\da-fA-F]+|[\d.]+)", "", rest)
    digits = rest.removesuffix(suffix)
    if "." in digits:
        return real(int(width or (32 if suffix else 64)), float(digits))
    return Value(
        "u" if "U" in suffix else "i", int(width or (64 if "L" in suffix else 32)), int(digits, 0)
    )


def cast(kind: str, width: int, value: Value) -> Value:
    """Between floating types the number is kept. An integer gives its bits to a floating type."""
    if value.kind != "f":
        return Value(kind, width, value.number)
    if kind != "f" or width == value.width:
        return Value(kind, width, value.bits)
    if not math.isnan(value.number):
        return real(width, value.number)
    fraction = value.bits % (1 << FRACTION_BITS[value.width])
    payload = fraction << FRACTION_BITS[width] >> FRACTION_BITS[value.width]
    return Value(
        "f", width, real(width, math.copysign(math.inf, value.number)).bits | (payload or 1)
    )


def field(whole: Value, first: int, last: int) -> Value:
    """The bits from `first` down to `last`, which are reversed if `first` is the lower."""
    if first >= last:
        return Value("u", first - last + 1, whole.bits >> last)
    forward = field(whole, last, first)
    return Value("u", forward.width, int(f"{forward.bits:0{forward.width}b}"[::-1], 2))


def with_field(whole: Value, low: int, width: int, bits: int) -> Value:
    mask = (1 << width) - 1 << low
    return Value(whole.kind, max(whole.width, low + width), whole.bits & ~mask | bits << low & mask)


def divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)


def power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


def arithmetic(function: Callable[[Any, Any], Any]) -> Callable[[Value, Value], Value]:
    """The result is rounded or wraps at the wider operand's width. Bytes are promoted, as in C."""

    def apply(left: Value, right: Value) -> Value:
        number = function(left.number, right.number)
        if left.kind == "f":
            return real(max(left.width, right.width if right.kind == "f" else 0), number)
        kind = "i" if left.kind == right.kind == "i" else "u"
        width = max(left.width, right.width)
        return Value(kind, width if width > 8 else 32, number)

    return apply


def comparison(function: Callable[[Any, Any], bool]) -> Callable[[Value, Value], Value]:
    return lambda left, right: TRUE if function(left.number, right.number) else FALSE


BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": arithmetic(operator.add),
    "-": arithmetic(operator.sub),
    "*": arithmetic(operator.mul),
    "/": arithmetic(divide),
    "**": arithmetic(power),
    "&": arithmetic(operator.and_),
    "|": arithmetic(operator.or_),
    "^": arithmetic(operator.xor),
    "<<": lambda left, right: Value(left.kind, left.width, left.number << right.bits),
    ">>": lambda left, right: Value(left.kind, left.width, left.number >> right.bits),
    "==": comparison(operator.eq),
    "!=": comparison(operator.ne),
    "<>": comparison(lambda left, right: left < right or left > right),
    "<": comparison(operator.lt),
    "<=": comparison(operator.le),
    ">": comparison(operator.gt),
    ">=": comparison(operator.ge),
}

UNARY: dict[str, Callable[[Value], Value]] = {
    "+": lambda value: value,
    "-": lambda value: Value(
        value.kind,
        value.width,
        value.bits ^ 1 << value.width - 1 if value.kind == "f" else -value.bits,
    ),
    "~": lambda value: Value(value.kind, value.width, ~value.bits),
    "!": lambda value: FALSE if value.number else TRUE,
}
