"""Each way to install, in a new environment that has nothing else in it."""

import os
import subprocess
import venv
from pathlib import Path

import pytest
from common import CHECKOUT, promised_output, samples_of

SAMPLE = samples_of("docs/python.md")[0]

WITH_NO_NUMPY = """
import pickle
world.set_poses([player], [(40, 100)], [0])
world.move_all([player], [(0, 1)])
assert pickle.loads(pickle.dumps(world))[player].position == (40, 101)
assert world._repr_svg_().startswith("<svg")
try:
    world.contact_arrays()
except ImportError as error:
    assert error.name == "numpy"
else:
    raise AssertionError("this environment has NumPy")
"""


def install_and_run(folder, *package, **variables):
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    install = [python, "-m", "pip", "install", "-q", *package]
    subprocess.run(install, cwd=folder, env={**os.environ, **variables}, check=True)
    run = [python, "-I", "-c", SAMPLE + WITH_NO_NUMPY]
    printed = subprocess.check_output(run, cwd=folder, text=True)
    assert printed.splitlines() == promised_output(SAMPLE) != []


@pytest.mark.skipif("HAIRLINE_WHEELS" not in os.environ, reason="check.py builds it")
def test_the_wheel_runs_the_first_sample(tmp_path):
    [wheel] = Path(os.environ["HAIRLINE_WHEELS"]).glob("*.whl")
    assert "-cp310-abi3-" in wheel.name
    install_and_run(tmp_path, "--no-index", wheel)


def test_an_install_from_git_runs_the_first_sample(tmp_path):
    """It builds the last commit, with no optimisation."""
    install_and_run(
        tmp_path,
        f"git+{CHECKOUT.as_uri()}#subdirectory=bindings/python",
        MATURIN_PEP517_ARGS="--profile=dev",
        CARGO_PROFILE_DEV_OPT_LEVEL="0",
        CARGO_TARGET_DIR=str(CHECKOUT / "target/installs"),
    )
