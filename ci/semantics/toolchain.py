"""The processors that are checked, and the Clang that builds code objects for them."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


class CheckError(Exception):
    """A check could not be carried out."""


@dataclass(frozen=True)
class Target:
    processor: str
    lanes: int
    family: str  # The name of the manual that describes it.

    def __str__(self) -> str:
        return f"{self.processor} wave{self.lanes}"

    def flags(self) -> list[str]:
        width = "-mwavefrontsize64" if self.lanes == 64 else "-mno-wavefrontsize64"
        return ["--target=amdgcn-amd-amdhsa", f"-mcpu={self.processor}", width, "-nogpulib"]


TARGETS = [
    Target("gfx90a", 64, "cdna"),
    Target("gfx942", 64, "cdna"),
    Target("gfx1100", 32, "rdna3"),
    Target("gfx1100", 64, "rdna3"),
]


def attempt(*command: str | Path, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, input=given, capture_output=True, timeout=600, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CheckError(f"cannot run {command[0]}: {error}") from error


def output_of(*command: str | Path, given: bytes = b"") -> bytes:
    done = attempt(*command, given=given)
    if done.returncode:
        words = " ".join(map(str, command))
        message = done.stderr.decode(errors="replace")[:3000]
        raise CheckError(f"`{words}` ended with status {done.returncode}\n{message}")
    return done.stdout


class Clang:
    def __init__(self, path: str) -> None:
        self.path = path
        self.name = "Clang " + output_of(path, "-dumpversion").decode().strip()
        self.objdump = self._find("llvm-objdump")
        self.linker = self._find("ld.lld")

    def _find(self, tool: str) -> str:
        found = shutil.which(output_of(self.path, f"-print-prog-name={tool}").decode().strip())
        if not found:
            raise CheckError(f"{self.path} finds no {tool}; install the one of {self.name}")
        return found

    def link(self, compiled: Path) -> Path:
        image = compiled.with_suffix(".hsaco")
        output_of(self.linker, "-shared", "--no-undefined", "--threads=1", compiled, "-o", image)
        return image
