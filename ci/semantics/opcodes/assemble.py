"""Puts instructions into kernel.s.in and builds it."""

import re
from pathlib import Path
from string import Template

from opcodes.forms import Form
from opcodes.wave import Pair, Wave, register
from toolchain import CheckError, Clang, Target, attempt

KERNEL = Template(Path(__file__).with_name("kernel.s.in").read_text())
INSTRUCTION_BYTES = 16


def assemble(
    clang: Clang, target: Target, forms: list[Form], source: Path
) -> tuple[Path, list[Form]]:
    """Gives a code object and the forms in it, which are those that the assembler takes."""
    compiled = source.with_suffix(".o")
    lanes = target.lanes
    directive = ".amdhsa_accum_offset 16"
    if target.family != "cdna":
        directive = f".amdhsa_wavefront_size32 {int(lanes == 32)}"
    while True:
        text = KERNEL.substitute(
            processor=target.processor,
            lanes=lanes,
            directive=directive,
            record_bytes=Wave.size(lanes),
            exec=register(Pair.EXEC, False, lanes),
            saved_exec="s[30:31]" if lanes == 64 else "s30",
            instructions="\n".join(
                f"  {form}\n  s_setpc_b64 s[12:13]\n  .p2align 4" for form in forms
            ),
        )
        source.write_text(text)
        command = [clang.path, *target.flags(), "-w", "-c", str(source), "-o", str(compiled)]
        done = attempt(*command)
        if not done.returncode:
            return clang.link(compiled), forms
        messages, lines = done.stderr.decode(), text.splitlines()
        refused = {
            lines[int(line) - 1].strip() for line in re.findall(r":(\d+):\d+: error", messages)
        }
        accepted = [form for form in forms if str(form) not in refused]
        if len(accepted) == len(forms):
            raise CheckError(f"`{' '.join(command)}` failed\n{messages[:3000]}")
        forms = accepted
