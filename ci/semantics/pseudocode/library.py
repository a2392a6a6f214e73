"""The functions and constants that the pseudocode uses and does not define."""

import ctypes
import math
from collections.abc import Callable

from pseudocode.values import FALSE, TRUE, Value, field, power, real
from samples import FRACTION_BITS

Function = Callable[..., Value]
HOST_MATH = ctypes.CDLL("libm.so.6")


def from_host(name: str) -> Function:
    """A function of the host's C library. A half is computed as a double and then rounded."""

    def apply(*arguments: Value) -> Value:
        width = arguments[0].width
        function = getattr(HOST_MATH, name + "f" if width == 32 else name)
        precision = function.restype = ctypes.c_float if width == 32 else ctypes.c_double
        numbers = [precision(it.number) if it.kind == "f" else it.number for it in arguments]
        return real(width, function(*numbers))

    return apply


def truth(condition: bool) -> Value:
    return TRUE if condition else FALSE


def quiet_bit(value: Value) -> int:
    return 1 << FRACTION_BITS[value.width] - 1


def exponent(value: Value) -> Value:
    return Value("i", 32, field(value, value.width - 2, FRACTION_BITS[value.width]).bits)


def extend_from_bit(value: Value, count: Value) -> Value:
    return Value("i", value.width, Value("i", count.bits, value.bits).number if count.bits else 0)


def lowest_set_bit(value: Value) -> Value:
    return Value("i", 32, (value.bits & -value.bits).bit_length() - 1)


def to_half(toward_zero: bool) -> Function:
    def convert(value: Value) -> Value:
        half = real(16, value.number)
        return Value("f", 16, half.bits - (toward_zero and abs(half.number) > abs(value.number)))

    return convert


def conversion(kind: str, width: int) -> Function:
    """To an integer it truncates and saturates, and a NaN gives 0."""
    if kind == "f":
        return lambda value: real(width, float(value.number))
    lowest = -(1 << width - 1) if kind == "i" else 0
    highest = lowest + (1 << width) - 1
    return lambda value: Value(
        kind, width, 0 if math.isnan(value.number) else int(min(max(value.number, lowest), highest))
    )


FUNCTIONS: dict[str, Function] = {
    **{name: from_host(name) for name in ("floor", "fma", "ldexp", "log2", "sqrt", "trunc")},
    **{
        f"{source}_to_{kind}{width}": conversion(kind, width)
        for source in ("f16", "f32", "f64", "i4", "i8", "i16", "i32", "u4", "u8", "u16", "u32")
        for kind in "fiu"
        for width in (8, 16, 32, 64)
    },
    "abs": lambda value: Value("f", value.width, field(value, value.width - 2, 0).bits),
    "cvtToQuietNAN": lambda value: Value("f", value.width, value.bits | quiet_bit(value)),
    "exponent": exponent,
    "fract": lambda value: real(value.width, value.number % 1),
    "isEven": lambda value: truth(value.number % 2 == 0),
    "isNAN": lambda value: truth(math.isnan(value.number)),
    "isQuietNAN": lambda value: truth(
        math.isnan(value.number) and value.bits & quiet_bit(value) != 0
    ),
    "isSignalNAN": lambda value: truth(
        math.isnan(value.number) and not value.bits & quiet_bit(value)
    ),
    "mantissa": lambda value: real(value.width, math.frexp(value.number)[0]),
    "pow": lambda base, value: real(base.width, power(base.number, value.number)),
    "s_ff1_i32_b32": lowest_set_bit,
    "s_ff1_i32_b64": lowest_set_bit,
    "s_nop": lambda value: value,
    "sign": lambda value: truth(value.bits >> value.width - 1 == 1),
    "signext": lambda value: Value("i", 64, value.number),
    "signext_from_bit": extend_from_bit,
    "v_cvt_i16_f32": conversion("i", 16),
    "v_cvt_u16_f32": conversion("u", 16),
}

# Kernels run in IEEE mode, round to the nearest and keep subnormal numbers.
CONSTANTS = {
    "WAVE_MODE.IEEE": TRUE,
    "ROUND_MODE": FALSE,
    "INF": real(64, math.inf),
    **{f"INF.f{width}": real(width, math.inf) for width in FRACTION_BITS},
    **{f"OVERFLOW_F{width}": real(width, math.inf) for width in FRACTION_BITS},
    **{f"UNDERFLOW_F{width}": real(width, 0.0) for width in FRACTION_BITS},
}
