"""Where the wheel's files are, and which build they come from."""

import json
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
INCLUDE = FOLDER / "include"
LIBRARIES = FOLDER / "lib"

_build = json.loads((FOLDER / "build.json").read_bytes())
VERSION: str = _build["version"]


def nvrtc_folders_for(recipe: str) -> list[str]:
    return [str(INCLUDE / recipe), str(INCLUDE / "cgpu-nvrtc")]


def nvrtc_options_for(recipe: str) -> tuple[str, ...]:
    """CuPy keeps a compiled kernel until its source or options change, and does not read its
    headers again. So one option changes with the wheel."""
    mark = f"-D__CGPU_BUILD_{_build['checksum']}"
    return (*(f"-I{folder}" for folder in nvrtc_folders_for(recipe)), mark)
