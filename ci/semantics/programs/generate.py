"""Writes C programs from the forms in operations.toml."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from string import Template

from programs.scalars import OPERANDS_PER_TYPE, SCALARS, Scalar, declare_members

BLOCKS = 12
THREADS = 70  # The last wave is partly empty, at either width.
STATEMENTS_PER_KERNEL = 6
FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Operation:
    scalar: Scalar
    form: str
    function: str = ""


@dataclass(frozen=True)
class Program:
    source: str
    kernels: dict[str, list[str]]  # The statements of each; a statement stores one result.


def read_operations() -> list[Operation]:
    return [
        Operation(SCALARS[member], **(form if isinstance(form, dict) else {"form": form}))
        for group in tomllib.loads((FOLDER / "operations.toml").read_text())["group"]
        for form in group["forms"]
        for member in group["types"].split()
    ]


OPERATIONS = read_operations()
STEPS = [operation for operation in OPERATIONS if "step" not in operation.form]


def deal(random: Random) -> Iterator[Operation]:
    """Gives every operation once before it gives any again."""
    while True:
        yield from random.sample(OPERATIONS, len(OPERATIONS))


class Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.numbers = count()
        self.functions: list[str] = []
        self.sources = ["varying"]

    def program(self, deck: Iterator[Operation], kernel_count: int) -> Program:
        kernels = {
            f"kernel{number}": [
                self.statement(next(deck), slot) for slot in range(STATEMENTS_PER_KERNEL)
            ]
            for number in range(kernel_count)
        }
        kernel = Template((FOLDER / "kernel.c.in").read_text())
        source = Template((FOLDER / "program.c.in").read_text()).substitute(
            blocks=BLOCKS,
            threads=THREADS,
            results=STATEMENTS_PER_KERNEL,
            members=declare_members(),
            functions="\n".join(self.functions),
            kernel_names=", ".join(kernels),
            kernels="\n".join(
                kernel.substitute(name=name, statements="\n".join(statements))
                for name, statements in kernels.items()
            ),
        )
        return Program(source, kernels)

    def statement(self, operation: Operation, slot: int) -> str:
        """Uniform operands lead to scalar instructions and branches, varying ones to vector."""
        self.sources = self.random.choice([["uniform"], ["varying"], ["uniform", "varying"]])
        scalar = operation.scalar
        code = self.expand(operation, "result", None)
        if self.random.randrange(4) == 0:
            code += "\n    " + self.step(scalar, "result")
        stored = f"({scalar.facts()['unsigned']})result"
        if scalar.kind == "f":
            stored = f"BITS({scalar.name}, uint{scalar.bits}_t, result)"
        return (
            f"  {{\n    {scalar.name} result;\n    {code}\n    **results[{slot}] = {stored};\n  }}"
        )

    def step(self, scalar: Scalar, result: str) -> str:
        operation = self.random.choice([step for step in STEPS if step.scalar is scalar])
        old = f"old{next(self.numbers)}"
        return f"{{ {scalar.name} {old} = {result}; {self.expand(operation, result, old)} }}"

    def expand(self, operation: Operation, result: str, first_operand: str | None) -> str:
        scalar, random = operation.scalar, self.random
        form = Template(
            operation.form if "$result" in operation.form else f"$result = {operation.form};"
        )
        first, second, third = self.inputs(scalar)
        values = scalar.facts() | {
            "result": result,
            "a": first_operand or first,
            "b": self.constant(scalar) if random.randrange(6) == 0 else second,
            "c": self.constant(scalar) if random.randrange(6) == 0 else third,
            "constant": self.constant(scalar, divisor=True),
            "place": str(random.randrange(scalar.bits)),
            "n": self.inputs(SCALARS["u32"])[0],
            "integer": self.inputs(self.any_scalar("iu"))[0],
            "real": self.inputs(self.any_scalar("f"))[0],
            "test": self.comparison(),
            "cell": random.choice(["global", "shared"]),
            "id": str(next(self.numbers)),
        }
        for name in form.get_identifiers():
            if name.endswith("step"):
                values[name] = self.step(scalar, result)
        if operation.function:
            self.functions.append(Template(operation.function).substitute(values))
        return f"{{ {form.substitute(values)} }}"

    def any_scalar(self, kinds: str) -> Scalar:
        return self.random.choice([scalar for scalar in SCALARS.values() if scalar.kind in kinds])

    def inputs(self, scalar: Scalar) -> list[str]:
        order = self.random.sample(range(OPERANDS_PER_TYPE), OPERANDS_PER_TYPE)
        return [f"{self.random.choice(self.sources)}->{scalar.member}[{index}]" for index in order]

    def constant(self, scalar: Scalar, divisor: bool = False) -> str:
        pattern = scalar.sample(self.random)
        while divisor and pattern in (0, (1 << scalar.bits) - 1):
            pattern = scalar.sample(self.random)
        return scalar.literal(pattern)

    def comparison(self) -> str:
        scalar = self.any_scalar("iuf")
        left, right, _ = self.inputs(scalar)
        if self.random.randrange(4) == 0:
            right = self.constant(scalar)
        relation = self.random.choice(["<", "<=", "==", "!=", ">=", ">"])
        return f"{self.random.choice(['', '!'])}({left} {relation} {right})"
