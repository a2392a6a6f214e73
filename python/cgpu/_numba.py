"""Makes a C function callable from Numba's kernels.

Each kind of call gets a small CUDA function with exactly the types of its arguments, which calls
the function of cgpu-inline. So C++ converts the numbers, and packs variable arguments.
"""

import functools
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cgpu import nvrtc_include_dirs

try:
    from numba import cuda
    from numba.cuda import config, types
    from numba.cuda.core.errors import TypingError
    from numba.cuda.extending import intrinsic, overload
except ImportError as error:
    raise ImportError("cgpu.numba needs NVIDIA's numba-cuda package") from error

# Numba gives NVRTC no other options. It searches these folders last.
_folders = [config.CUDA_NVRTC_EXTRA_SEARCH_PATHS, *nvrtc_include_dirs()]
config.CUDA_NVRTC_EXTRA_SEARCH_PATHS = ":".join(filter(None, _folders))

_C_TYPES = {
    types.void: "void",
    types.boolean: "bool",
    types.int8: "signed char",
    types.uint8: "unsigned char",
    types.int16: "short",
    types.uint16: "unsigned short",
    types.int32: "int",
    types.uint32: "unsigned",
    types.int64: "long",
    types.uint64: "unsigned long",
    types.float32: "float",
    types.float64: "double",
}


@dataclass(frozen=True)
class _Function:
    header: str
    name: str
    result: str
    parameters: tuple[str, ...]
    more: str | None


def declare(
    header: str, name: str, result: str, parameters: Sequence[str], more: str | None = None
) -> Callable[..., Any]:
    """`result` names a type of Numba's, and `parameters` are C's types. A variadic function has
    `more`, which is "printf" if a format of that kind describes its other arguments."""
    function = _Function(header, name, result, tuple(parameters), more)

    def on_host(*arguments: object) -> Any:
        raise RuntimeError(f"cgpu.numba.{name} can be called only in a Numba CUDA kernel")

    def in_kernel(*arguments: Any) -> Callable[..., Any]:
        external = _external(function, arguments)

        def call(*arguments: Any) -> Any:
            return external(*_as_numbers(arguments))

        return call

    on_host.__name__ = on_host.__qualname__ = name
    on_host.__doc__ = f"{name}({', '.join([*parameters, *['...'] * bool(more)])}), of <{header}>"
    overload(on_host, target="cuda", prefer_literal=True)(in_kernel)
    return on_host


def _is_pointer(kind: Any) -> bool:
    return isinstance(kind, (types.Array, types.CPointer, types.RawPointer))


def _is_constant(kind: Any) -> bool:
    """Whether it is passed as 0: None, or a string, which the CUDA function has in its source."""
    return isinstance(kind, (types.NoneType, types.StringLiteral, types.UnicodeType))


def _number_type(kind: Any) -> Any:
    return types.intp if _is_pointer(kind) or _is_constant(kind) else types.unliteral(kind)


def _lower(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        value = context.make_array(kind)(context, builder, value).data
    if _is_pointer(kind):
        return builder.ptrtoint(value, context.get_value_type(types.intp))
    if _is_constant(kind):
        return context.get_constant(types.intp, 0)
    return context.cast(builder, value, kind, types.unliteral(kind))


@intrinsic  # type: ignore[untyped-decorator]
def _as_numbers(_: Any, arguments: Any) -> Any:
    result = types.BaseTuple.from_types([_number_type(kind) for kind in arguments])

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        parts = [
            _lower(context, builder, kind, builder.extract_value(values[0], place))
            for place, kind in enumerate(arguments)
        ]
        return context.make_tuple(builder, result, parts)

    return result(arguments), generate


@intrinsic  # type: ignore[untyped-decorator]
def address(_: Any, array: Any) -> Any:
    """The address of an array's first element, to compare with what strchr and the like return."""
    if not _is_pointer(array):
        raise TypingError(f"cgpu.numba.address takes an array, not {array}")

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _lower(context, builder, array, values[0])

    return types.intp(array), generate


def _misfit(parameter: str | None, kind: Any) -> str | None:
    """Why an argument cannot be passed. A variable argument has no `parameter`."""
    is_text, is_array = isinstance(kind, types.StringLiteral), isinstance(kind, types.Array)
    if _number_type(kind) not in _C_TYPES or isinstance(kind, types.UnicodeType):
        return "give a number, an array, None or a constant string"
    if is_array and kind.layout == "A":
        return "the array must be contiguous"
    if parameter is None:
        return None
    if "*" not in parameter:
        return "give a number" if is_text or _is_pointer(kind) else None
    if isinstance(kind, (types.Float, types.Boolean)):
        return "give an array, an address, None or a constant string"
    is_written = not parameter.startswith("const ")
    if is_written and (is_text or (is_array and not kind.mutable)):
        return "the function writes there, so give an array that can be changed"
    if is_array and parameter.count("*") > 1 and kind.dtype not in (types.intp, types.uintp):
        return "the function stores an address there, so give an array of int64"
    return None


def _expression(parameter: str | None, kind: Any, name: str) -> str:
    if isinstance(kind, types.StringLiteral):
        name = '"' + "".join(f"\\{byte:03o}" for byte in kind.literal_value.encode()) + '"'
    return f"({parameter}){name}" if parameter else name


def _formatted(format_text: str) -> Iterator[str]:
    """The types that a format of printf reads. Numba's integers are too wide for %d."""
    for flags, length, letter in re.findall(r"%([-+ #'0-9.*]*)(hh|h|[ljztL]*)(.)", format_text):
        yield from ["int"] * flags.count("*")
        if letter in "aAeEfFgG":
            yield "double"
        elif letter in "nps":
            yield "void *" if letter == "n" else "const void *"
        elif letter != "%":
            yield "long" if length.strip("h") and letter != "c" else "int"


def _parameters(function: _Function, arguments: tuple[Any, ...]) -> list[str | None]:
    """C's type for each argument, or None where it is passed as it is."""
    known: list[str | None] = [*function.parameters]
    is_open = bool(function.more)
    if function.more == "printf" and len(arguments) >= len(known):
        format_text = getattr(arguments[len(known) - 1], "literal_value", None)
        # Numbered arguments and lengths in bits are left to the caller.
        if isinstance(format_text, str) and not re.search(r"%[-+ #'0-9.*]*[$w]", format_text):
            known += _formatted(format_text)
            is_open = False
    if len(arguments) < len(known) or (len(arguments) > len(known) and not is_open):
        count = f"{'at least ' * is_open}{len(known)}"
        raise TypingError(f"{function.name} takes {count} arguments, not {len(arguments)}")
    return known + [None] * (len(arguments) - len(known))


def _external(function: _Function, arguments: tuple[Any, ...]) -> Any:
    declarations, expressions = [], []
    parameters = _parameters(function, arguments)
    for place, (parameter, kind) in enumerate(zip(parameters, arguments, strict=True), 1):
        if cure := _misfit(parameter, kind):
            raise TypingError(f"argument {place} of {function.name} cannot be {kind}: {cure}")
        declarations.append(f"{_C_TYPES[_number_type(kind)]} argument{place}")
        expressions.append(_expression(parameter, kind, f"argument{place}"))

    # Numba's own convention: the result goes through a pointer, and 0 says that nothing was raised.
    result = getattr(types, function.result)
    call = f"{function.name}({', '.join(expressions)})"
    statement = call if result == types.void else f"*result = ({_C_TYPES[result]}){call}"
    heading = ", ".join([f"{_C_TYPES[result]} *result", *declarations])
    rest = f"({heading}) {{ {statement}; return 0; }}\n"
    symbol = f"cgpu_{function.name}_{hashlib.sha256(rest.encode()).hexdigest()[:16]}"
    source = f'#include <{function.header}>\nextern "C" __device__ int {symbol}{rest}'
    signature = result(*map(_number_type, arguments))
    return _declared(symbol, signature, source)


@functools.cache
def _declared(symbol: str, signature: Any, source: str) -> Any:
    """Calls that differ only in their constants share one function, which a link may have once."""
    return cuda.declare_device(symbol, signature, link=cuda.CUSource(source, name=f"{symbol}.cu"))
