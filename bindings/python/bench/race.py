"""Timing rivals against each other, and printing a row."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

Round = Callable[[], int]
"""One round of work, which gives its count of hits."""

IS_QUICK = "--quick" in sys.argv
"""Each row runs once and small, which checks the counts and nothing else."""

PASSES = 1 if IS_QUICK else 20
ROUNDS = 2 if IS_QUICK else 30

COUNT_TOLERANCE = 0.001
"""The others round differently, so a pair that barely touches may count or not."""


@dataclass
class Times:
    """Those of a round, in seconds."""

    mean: float
    worst: float


def race(
    rivals: Sequence[Round], between: Callable[[], None] = lambda: None
) -> list[Times]:
    """The rivals take turns round by round.

    Each keeps the mean of its best pass, and its worst round of all. Their first
    round builds trees, as a level does while it loads, and is left out.
    """
    for rival in rivals:
        rival()
    passes = [run_pass(rivals, between) for _ in range(PASSES)]
    return [
        Times(min(map(fmean, own)), max(map(max, own)))
        for own in zip(*passes, strict=True)
    ]


def run_pass(rivals: Sequence[Round], between: Callable[[], None]) -> list[list[float]]:
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(ROUNDS):
        between()
        counts = []
        for rival, own in zip(rivals, times, strict=True):
            start = time.perf_counter()
            counts.append(rival())
            own.append(time.perf_counter() - start)
        spread = max(counts) - min(counts)
        if counts[0] == 0 or spread > math.ceil(COUNT_TOLERANCE * counts[0]):
            raise RuntimeError(f"the counts of hits do not agree: {counts}")
    return times


def print_row(name: str, rival: str, ours: float, theirs: float, unit: str) -> None:
    scale = {"ns": 1e9, "ms": 1e3}[unit]
    times = [f"{seconds * scale:.1f} {unit}" for seconds in (ours, theirs)]
    print(f"| {name} | {rival} | {' | '.join(times)} | {theirs / ours:.1f}× |")
