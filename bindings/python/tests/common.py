"""What the tests share."""

import os
import re
from pathlib import Path

from hairline2d import Body, Shape, World

CHECKOUT = Path(os.environ.get("HAIRLINE_ROOT") or Path(__file__).parents[3])
CASES = CHECKOUT / "crates/hairline/tests/cases"
SCENES = CHECKOUT / "scenes"

BOX = Shape.rect(16, 16)
BALL = Shape.circle(8)


def floor_and_player(**settings):
    """A floor whose top is at y = 100, and a box 12 above it, with y down."""
    world = World()
    floor = world.insert(Body.fixed(Shape.from_rect((-200, 100, 400, 16))))
    player = world.insert(Body(BOX, **settings).at((0, 80)))
    return world, floor, player


def samples_of(page):
    """The blocks of Python on a page of the checkout."""
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def promised_output(sample):
    """What a sample's comments say that it prints."""
    return re.findall(r"^ *print\(.*\)  # (.*)$", sample, re.MULTILINE)
