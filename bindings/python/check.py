"""Builds the wheel, installs it outside the checkout, and lints and tests it there.

    python check.py [PYTEST OPTIONS]

It needs Rust, git, and Python 3.11 or later. It installs its other tools itself.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]

# A deadlock ends the tests, and shows where each thread was. One test is a whole build.
NO_HANGING = ["-ofaulthandler_timeout=1200", "-ofaulthandler_exit_on_timeout=true"]


def check(scratch: Path) -> None:
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(scratch / "tools")
    interpreter = builder.ensure_directories(scratch / "tools").env_exe
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(Path(interpreter).parent), os.environ["PATH"]]),
        "HAIRLINE_ROOT": str(CHECKOUT),
        "HAIRLINE_WHEELS": str(scratch / "wheels"),
        "MYPY_CACHE_DIR": str(scratch / "mypy"),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "RUFF_NO_CACHE": "true",
    }

    def python(*arguments: str | Path, cwd: Path = HERE) -> None:
        print("python", *arguments, flush=True)
        status = subprocess.call([interpreter, *arguments], cwd=cwd, env=environment)
        if status != 0:
            sys.exit(status)

    python("-m", "pip", "install", "-q", "-r", "requirements-dev.txt")
    python("stubs.py", "--check")
    # This profile builds quickly, and keeps the library's assertions.
    wheels = scratch / "wheels"
    python("-m", "maturin", "build", "-q", "--locked", "--profile=dev", "-o", wheels)
    python("-m", "pip", "install", "-q", *wheels.glob("*.whl"))

    python("-m", "ruff", "format", "--check", ".")
    python("-m", "ruff", "check", ".")
    python("-m", "mypy", "python", "example", "bench", "check.py", "stubs.py")
    python("-m", "mypy.stubtest", "hairline2d", cwd=scratch)

    shutil.copytree(HERE / "tests", scratch / "tests")
    python("-m", "pytest", "-q", *NO_HANGING, *sys.argv[1:], cwd=scratch / "tests")
    python("bench/main.py", "--quick")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder))
