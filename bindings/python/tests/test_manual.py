"""The samples of the manual run, print what they say, and pass a strict type check."""

import doctest
import os
import subprocess
import sys

import mypy.api
import pytest
from common import CHECKOUT, promised_output, samples_of

import hairline2d

SAMPLES = samples_of("docs/python.md") + samples_of("bindings/python/README.md")


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_a_sample_prints_what_it_says(sample):
    run = [sys.executable, "-I", "-W", "error", "-c", sample]
    printed = subprocess.check_output(run, cwd=CHECKOUT, text=True)
    assert printed.splitlines() == promised_output(sample)


def test_the_packages_docstring_is_right():
    assert doctest.testmod(hairline2d) == (0, 4)


def type_check(folder, programs):
    for index, program in enumerate(programs):
        (folder / f"program_{index}.py").write_text(program, encoding="utf-8")
    report, errors, _ = mypy.api.run(
        ["--strict", "--cache-dir", os.devnull, str(folder)]
    )
    return report + errors


def test_the_samples_pass_a_strict_type_check(tmp_path):
    assert len(SAMPLES) > 5
    assert type_check(tmp_path, SAMPLES).startswith("Success")


def test_the_types_catch_mistakes(tmp_path):
    mistakes = [
        "world.slide(player, 3)",
        "world.slide(world[player], (1, 2))",
        "world.raycast((0, 0), (1, 1)).body",
        "world.move_by(player, (1, 2), 'bounce')",
        "world[player].position = (1, 2)",
        "Body.fixed(Shape.circle(1), senser=True)",
        "world.contact_arrays().depht",
        "world.remove(world[player].tag)",
        "world[player].position * world[player].position",
        "Shape.from_sprite('ship.png')",
    ]
    report = type_check(tmp_path, [SAMPLES[0] + mistake for mistake in mistakes])
    assert f"errors in {len(mistakes)} files" in report
