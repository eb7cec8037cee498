"""Writes `_native.pyi` from the Rust source's signatures and doc comments.

Run it after changing either. With `--check` it only says whether that is needed.
It needs the tools in `requirements-dev.txt`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
STUB = HERE / "python/hairline2d/_native.pyi"

HEADER = "# Written by stubs.py, from the source in src. Change that, and not this.\n"

# For the types that the source gives as text, which maturin does not import.
IMPORTS = """
from typing_extensions import Never, Unpack
import numpy as np
from numpy.typing import NDArray
from hairline2d._arrays import ContactArrays, ContactPairArrays, HitArrays
from typing import SupportsFloat
from hairline2d._types import BodyChanges, BodySettings, FilterChanges, Image
from hairline2d.levels import Tracer
"""

# Patterns in what maturin writes, each with what takes its place.
EDITS = [
    # A docstring starts on the line of its quotes.
    (r'(?s)"""\n *(.*?\n *""")', r'"""\1'),
    # `object` has these two.
    (r" +def __(repr|ne)__.*\n", ""),
    # It gives every operand as `object`.
    (r"(def __r?(add|sub)__\(self, \w+): object", r"\1: Point"),
    (r"(def __(r?mul|truediv)__\(self, \w+): object", r"\1: float"),
    (r"(def __rtruediv__\(self, \w+): object", r"\1: Never"),
    # NumPy's float32 is no `float`, and is taken too.
    (r"(?<=\w): float\b", ": SupportsFloat"),
]


def introspected() -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = ["maturin", "generate-stubs", "-q", "--profile=dev", "--out", folder]
        subprocess.run([sys.executable, "-m", *command], cwd=HERE, check=True)
        return Path(folder, "hairline2d", STUB.name).read_text(encoding="utf-8")


def ruff(text: str, *arguments: str) -> str:
    command = [sys.executable, "-m", "ruff", *arguments, "--stdin-filename", str(STUB)]
    return subprocess.check_output(command, input=text, encoding="utf-8", cwd=HERE)


def tidied(text: str) -> str:
    _, text = text.split("\n", 1)
    text = text.replace("\n__all__", IMPORTS + "\n__all__", 1)
    for pattern, replacement in EDITS:
        text = re.sub(pattern, replacement, text)
    text = ruff(HEADER + text, "check", "--quiet", "--fix-only")
    return ruff(text, "format")


def main() -> None:
    text = tidied(introspected())
    if "--check" not in sys.argv:
        STUB.write_text(text, encoding="utf-8")
    elif STUB.read_text(encoding="utf-8") != text:
        sys.exit(f"{STUB.name} is out of date. Run stubs.py.")


if __name__ == "__main__":
    main()
