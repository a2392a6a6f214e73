"""Reads the ALU opcodes of a family from the tables that tinygrad extracts from AMD's documents.

The tables are read as text. None of tinygrad's code runs.
"""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pseudocode.evaluate import Statement, translate
from pseudocode.library import Function
from pseudocode.syntax import Unsupported
from pseudocode.values import Value

ROW = re.compile(
    r"^ +(SOP[12CK]|VOP[123C]|VOP3P|VOP3SD)Op\.(\w+?)(?:_E32|_E64)?: (.*),$", re.MULTILINE
)
FIELD = re.compile(r'"(\w+)": \(Fmt\.FMT_(?:NUM_)?(\w+), (\d+), OpType\.OPR_(\w+)\)')


class Field(NamedTuple):
    """An operand of an encoding."""

    format: str  # Such as "U32", "PK2_F16", or "M64" for a bit for each lane.
    width: int
    accepts: str  # Such as "VGPR" or "SREG".

    @property
    def float_width(self) -> int:
        """The width of each of its floating values, or 0."""
        return int(found[1]) if (found := re.fullmatch(r"(?:PK2_)?F(\d+)", self.format)) else 0


@dataclass(frozen=True)
class Opcode:
    name: str
    pseudocode: str
    encodings: dict[str, dict[str, Field]]

    @property
    def is_per_lane(self) -> bool:
        """Whether the pseudocode describes one lane, and not the whole wave."""
        return self.name.startswith("v_") and "VGPR" not in self.pseudocode


class Manual:
    def __init__(self, folder: Path) -> None:
        self.opcodes: dict[str, Opcode] = {}
        self._translated: dict[str, Statement] = {}
        rows = ROW.findall((folder / "str_pcode.py").read_text())
        texts = {name: ast.literal_eval(text) for _, name, text in rows}
        for encoding, name, fields in ROW.findall((folder / "operands.py").read_text()):
            opcode = Opcode(name.lower(), texts.get(name, ""), {})
            self.opcodes.setdefault(opcode.name, opcode).encodings[encoding] = {
                field: Field(format, int(width), accepts)
                for field, format, width, accepts in FIELD.findall(fields)
            }

    def translate(self, text: str) -> Statement:
        if not text:
            raise Unsupported("the manual has no pseudocode for it")
        if text not in self._translated:
            self._translated[text] = translate(text, self._as_function)
        return self._translated[text]

    def _as_function(self, name: str) -> Function:
        if name not in self.opcodes:
            raise Unsupported(f"no function `{name}`")
        run = self.translate(self.opcodes[name].pseudocode)
        result = next(iter(self.opcodes[name].encodings.values()))["vdst"]

        def call(*arguments: Value) -> Value:
            variables = {f"S{index}": argument for index, argument in enumerate(arguments)}
            run(variables)
            return Value(result.format[0].lower(), result.width, variables["D0"].bits)

        return call
