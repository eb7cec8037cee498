"""The seeded input that every library gets."""

import math
import os

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ring = list[tuple[float, float]]

FIGURE_COUNT = 1024

JITTER = 0.8
"""How far round its own sector a corner may lie."""

# In a frame, along each axis and in radians. The Rust benchmark's crowd has the same.
MAX_SPEED = 0.035
MAX_SPIN = 0.05

random = np.random.default_rng(int(os.environ.get("HAIRLINE_SEED", "1")))


def rounded(numbers: Floats) -> Floats:
    """Numbers that f32 holds exactly, so that no library has to round them."""
    return numbers.astype(np.float32).astype(np.float64)


def within(half: float, *shape: int) -> Floats:
    return rounded(random.uniform(-half, half, shape))


def convex_ring() -> Ring:
    """3 to 8 points on an ellipse with half axes from 0.5 to 1."""
    count = int(random.integers(3, 9))
    angles = (np.arange(count) + random.uniform(0, JITTER, count)) * math.tau / count
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    return [(x, y) for x, y in rounded(points * random.uniform(0.5, 1, 2)).tolist()]


FIGURES = [convex_ring() for _ in range(FIGURE_COUNT)]


class Crowd:
    """Turned polygons, with both coordinates within `half` of the origin."""

    def __init__(self, count: int, half: float) -> None:
        self.half = half
        self.figures: list[int] = random.integers(FIGURE_COUNT, size=count).tolist()
        self.positions = within(half, count, 2)
        self.angles = within(math.pi, count)
        self.speeds = within(MAX_SPEED, count, 2)
        self.spins = within(MAX_SPIN, count)
        self.poses = self.as_list()

    def as_list(self) -> list[tuple[tuple[float, float], float]]:
        """The poses as a game without NumPy has them."""
        rows = zip(self.positions.tolist(), self.angles.tolist(), strict=True)
        return [((x, y), angle) for (x, y), angle in rows]

    def advance(self) -> None:
        """Moves and turns each. This is the game's work, and is not timed."""
        self.positions = rounded(self.positions + self.speeds)
        self.angles = rounded(self.angles + self.spins)
        is_outside = abs(self.positions) > self.half
        self.speeds[is_outside & (self.positions * self.speeds > 0)] *= -1
        self.poses = self.as_list()
