"""Numba's kernels, compiled and linked to machine code. Nothing here runs."""

from types import SimpleNamespace

import cgpu.numba as c
import pytest
from cuda.core import Linker, LinkerOptions, ObjectCode
from numba import cuda
from numba.core.errors import TypingError
from numba.cuda import dispatcher, types

TEXT, ROWS, LONGS = types.uint8[::1], types.uint8[:, ::1], types.int64[::1]


@pytest.fixture(autouse=True)
def no_device(monkeypatch):
    device = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr(dispatcher, "get_current_device", lambda: device)


def build(kernel, *arguments):
    """Its machine code, by link-time optimisation as Numba does it for a GPU."""
    signature = types.void(*arguments)
    settings = {"device": False, "abi": "numba", "cc": (9, 0), "output": "ltoir"}
    (own, *called), _ = cuda.compile_all(kernel, signature, **settings)
    options = LinkerOptions(arch="sm_90", link_time_optimization=True)
    return Linker(ObjectCode.from_ltoir(own), *called, options=options).link("cubin").code


def test_the_example_links(example):
    cubin = build(example("numba_kernel").format_roots, ROWS, ROWS)
    assert b"%d: %.17g\0" in cubin


def test_every_kind_of_argument_and_result_links():
    def kernel(text, longs):
        found = c.strstr(text, 'é"\\\n')
        longs[1] = found - c.address(text) if found else -1
        longs[2] = c.strtol(found, longs, 10) + c.strlen(longs[0]) + c.strlen(text[1:])
        c.srand(1)
        longs[3] = c.rand() + c.toupper(text[0]) + c.toupper(97) + c.toupper(98)

    assert 'é"\\\n\0'.encode() in build(kernel, TEXT, LONGS)


def test_a_constant_format_gives_each_number_its_type(monkeypatch):
    sources, original = [], cuda.CUSource
    monkeypatch.setattr(cuda, "CUSource", lambda text, name: sources.append(text) or original(text))

    def kernel(text):
        c.sprintf(text, "%d %ld %.*f %hhx%%", 1, text[0], 2, 3, 4)

    build(kernel, TEXT)
    casts = "(int)argument3, (long)argument4, (int)argument5, (double)argument6, (int)argument7)"
    assert casts in sources[0]


def test_calls_that_differ_only_in_a_string_each_keep_their_own():
    def kernel(text):
        c.sprintf(text, "first %d", 1)
        c.sprintf(text[9:], "second %d", 1)

    cubin = build(kernel, TEXT)
    assert b"first %d\0" in cubin and b"second %d\0" in cubin


@pytest.mark.parametrize(
    "kernel, argument, message",
    [
        (lambda text: c.strlen(text, 1), TEXT, "strlen takes 1 arguments, not 2"),
        (lambda text: c.sprintf(text, "%*d%%", 1), TEXT, "sprintf takes 4 arguments, not 3"),
        (lambda text: c.sprintf(text, "%s", 1.5), TEXT, "give an array"),
        (lambda text: c.strlen(text[::2]), TEXT, "must be contiguous"),
        (lambda text: c.strlen(1.5), TEXT, "give an array"),
        (lambda text: c.toupper(text), TEXT, "give a number"),
        (lambda text: c.strcpy("constant", text), TEXT, "the function writes there"),
        (lambda text: c.strtod(text, text), TEXT, "give an array of int64"),
    ],
)
def test_a_wrong_call_is_refused(kernel, argument, message):
    with pytest.raises(TypingError, match=message):
        build(kernel, argument)


def test_the_host_cannot_call_them():
    with pytest.raises(RuntimeError, match="only in a Numba CUDA kernel"):
        c.strlen("a")
