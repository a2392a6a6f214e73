"""Prints what a compiler needs: python -m cgpu --cflags"""

import argparse
import shlex

import cgpu


def main() -> None:
    answers = {
        "--cflags": ("the flags for nvcc and Clang", shlex.join(cgpu.nvcc_options())),
        "--nvrtc-options": ("the options for NVRTC", shlex.join(cgpu.nvrtc_options())),
        "--include-dir": ("the folder of the headers", cgpu.include_dir()),
        "--version": ("the release", f"cgpu {cgpu.__version__}"),
    }
    parser = argparse.ArgumentParser("python -m cgpu", description="Print what a compiler needs.")
    choice = parser.add_mutually_exclusive_group(required=True)
    for option, (about, answer) in answers.items():
        choice.add_argument(option, dest="answer", action="store_const", const=answer, help=about)
    print(parser.parse_args().answer)


if __name__ == "__main__":
    main()
