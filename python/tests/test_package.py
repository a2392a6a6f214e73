import base64
import hashlib
import importlib.metadata
import shlex
import subprocess
import sys
from pathlib import Path

import cgpu


def python(*words):
    command = [sys.executable, *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


def test_importing_it_imports_no_framework():
    loaded = python("-c", "import sys, cgpu; print(*sys.modules)").stdout.split()
    assert "cgpu" in loaded
    assert not {"cupy", "numba", "numpy", "torch", "cuda"} & set(loaded)


def test_the_command_prints_the_flags():
    assert shlex.split(python("-m", "cgpu", "--cflags").stdout) == [f"-I{cgpu.include_dir()}"]
    assert (Path(cgpu.include_dir()) / "stdlib.h").is_file()
    assert python("-m", "cgpu", "--version").stdout == f"cgpu {cgpu.__version__}\n"
    assert "--cflags" in python("-m", "cgpu").stderr


def test_the_record_is_true_of_what_was_installed():
    assert importlib.metadata.version("cgpu") == cgpu.__version__
    files = [file for file in importlib.metadata.files("cgpu") if file.hash]
    assert "cgpu/py.typed" in map(str, files)
    for file in files:
        digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_binary()).digest())
        assert digest.decode().rstrip("=") == file.hash.value, file


def test_a_missing_framework_is_named():
    for module, missing, cure in [
        ("linking", "cuda", "cgpu[link]"),
        ("numba", "numba", "numba-cuda"),
    ]:
        ran = python("-c", f"import sys; sys.modules[{missing!r}] = None; import cgpu.{module}")
        assert cure in ran.stderr.splitlines()[-1]
