"""Reads exceptions.toml."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Exemption:
    opcodes: str = ""
    reason: str = ""
    when: str = ""
    tolerance: int = 0

    @property
    def is_total(self) -> bool:
        return bool(self.reason and not self.when and not self.tolerance)


ROWS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["exception"]
EXEMPTIONS = [Exemption(**row) for row in ROWS]


@cache
def exemption_of(opcode: str) -> Exemption:
    for exemption in EXEMPTIONS:
        if any(fnmatchcase(opcode, pattern) for pattern in exemption.opcodes.split()):
            return exemption
    return Exemption()
