"""What a linked module is made of. Nothing here runs."""

import re

import pytest
from cgpu import linking

from test_nvrtc import HEADERS

MIB = 1 << 20


def memory(cubin):
    """The bytes of its zeroed variables, from the ELF file's table of sections."""

    def number(at, size):
        return int.from_bytes(cubin[at : at + size], "little")

    sections = [number(0x28, 8) + 64 * index for index in range(number(0x3C, 2))]
    names = number(sections[number(0x3E, 2)] + 0x18, 8)
    return sum(
        number(at + 0x20, 8)
        for at in sections
        if cubin.startswith(b".nv.global\0", names + number(at, 4))
    )


def functions(cubin):
    return {name.decode() for name in re.findall(rb"\0\.text\.(\w+)", cubin)}


def test_the_example_gets_our_printf_and_the_default_heap(example):
    cubin = linking.build(example("cupy_linked").SOURCE, "sm_90")
    assert {"squares", "__cgpu_vprintf", "__cgpu_malloc", "__cgpu_snprintf"} <= functions(cubin)
    assert 64 * MIB < memory(cubin) < 65 * MIB


def test_a_module_that_only_prints_has_no_heap_and_needs_no_header():
    cubin = linking.build('extern "C" __global__ void say() { printf("a"); }', "sm_90")
    assert "__cgpu_vprintf" in functions(cubin)
    assert memory(cubin) < MIB


def test_new_takes_from_a_heap_of_the_given_size():
    source = "__global__ void make(int **out) { *out = new int; }"
    cubin = linking.build(source, "sm_90", heap_size=3 * MIB)
    assert "__cgpu_malloc" in functions(cubin)
    assert 3 * MIB < memory(cubin) < 4 * MIB


def test_every_header_serves_a_linked_module():
    source = "".join(f"#include <{name}>\n" for name in [*HEADERS, "cuda_fp16.h"])
    source += """__global__ void use(char *text, double *out) {
      assert(text);
      FILE *file = fopen(std::strchr(text, '/'), "r");
      fscanf(file, "%lf", out);
      fprintf(stderr, "%s %f", strerror(errno), cr_sqrt(*out));
      memcpy(text, out, strlen(text));
    }"""
    found = functions(linking.build(source, "sm_90"))
    assert {"fopen", "__cgpu_fscanf", "__cgpu_stderr", "__cgpu_memcpy"} <= found


@pytest.mark.parametrize(
    "source, settings, error, message",
    [
        ("int a = ;", {}, linking.BuildError, r"module\.cu\(1\)"),
        ("__device__ int f(); __global__ void g() { f(); }", {}, linking.BuildError, "_Z1fv"),
        ("", {"heap_size": 64}, ValueError, "give bytes"),
        ("", {"options": "-G"}, TypeError, "several strings"),
    ],
)
def test_a_mistake_is_named(source, settings, error, message):
    with pytest.raises(error, match=message):
        linking.build(source, "sm_90", **settings)
