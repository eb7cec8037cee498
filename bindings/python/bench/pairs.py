"""Pairs of polygons, against shapely.

Where our shapes are placed beforehand, so are its polygons, and they are prepared.
Otherwise it has to move their points, since it has no poses.
"""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from race import Round, print_row, race
from shapely import Polygon, affinity
from workload import FIGURES, Crowd, Floats

from hairline2d import Placed, PlacedArray, Shape, overlaps_each

PAIRS = 1024

HALF = 1.2
"""With positions this near the origin, about half of the pairs meet."""


def moved(polygon: Polygon, position: tuple[float, float], angle: float) -> Polygon:
    cos = math.cos(angle)
    sin = math.sin(angle)
    return affinity.affine_transform(polygon, [cos, -sin, sin, cos, *position])


class Side:
    """One polygon of each pair, in the forms that each library takes."""

    def __init__(self) -> None:
        self.crowd = Crowd(PAIRS, HALF)
        rings = [FIGURES[index] for index in self.crowd.figures]
        self.shapes = [Shape.polygon(ring) for ring in rings]
        self.polygons = np.array([Polygon(ring) for ring in rings])
        _, self.point_owners = shapely.get_coordinates(self.polygons, return_index=True)

    def ours_one_by_one(self) -> list[Placed]:
        rows = zip(self.shapes, self.crowd.poses, strict=True)
        return [shape.at(position, angle) for shape, (position, angle) in rows]

    def theirs_one_by_one(self) -> list[Polygon]:
        rows = zip(self.polygons, self.crowd.poses, strict=True)
        return [moved(polygon, position, angle) for polygon, (position, angle) in rows]

    def ours_in_bulk(self) -> PlacedArray:
        return PlacedArray(self.shapes, self.crowd.positions, self.crowd.angles)

    def theirs_in_bulk(self) -> NDArray[np.object_]:
        cos = np.cos(self.crowd.angles)[self.point_owners]
        sin = np.sin(self.crowd.angles)[self.point_owners]

        def place(points: Floats) -> Floats:
            x, y = points.T
            placed = np.column_stack([cos * x - sin * y, sin * x + cos * y])
            placed += self.crowd.positions[self.point_owners]
            return placed

        return shapely.transform(self.polygons, place)


def row(name: str, rival: str, ours: Round, theirs: Round) -> None:
    own, other = race([ours, theirs])
    print_row(name, rival, own.mean / PAIRS, other.mean / PAIRS, "ns")


def single_rows(first: Side, second: Side) -> None:
    def our_pairs() -> list[tuple[Placed, Placed]]:
        return list(zip(first.ours_one_by_one(), second.ours_one_by_one(), strict=True))

    def their_pairs() -> list[tuple[Polygon, Polygon]]:
        sides = (first.theirs_one_by_one(), second.theirs_one_by_one())
        return list(zip(*sides, strict=True))

    ours = our_pairs()
    theirs = their_pairs()
    shapely.prepare([a for a, _ in theirs])
    row(
        "`intersects`",
        "shapely",
        lambda: sum([a.intersects(b) for a, b in ours]),
        lambda: sum([a.intersects(b) for a, b in theirs]),
    )
    row(
        "The same, placing both each time",
        "shapely",
        lambda: sum([a.intersects(b) for a, b in our_pairs()]),
        lambda: sum([a.intersects(b) for a, b in their_pairs()]),
    )
    row(
        "`distance`",
        "shapely",
        lambda: sum([a.distance(b) == 0 for a, b in ours]),
        lambda: sum([a.distance(b) == 0 for a, b in theirs]),
    )
    row(
        "`contact`, with its push",
        "shapely's `intersects`",
        lambda: sum([a.contact(b) is not None for a, b in ours]),
        lambda: sum([a.intersects(b) for a, b in theirs]),
    )


def bulk_rows(first: Side, second: Side) -> None:
    """No pair only touches, so `intersects` counts the overlaps."""
    ours = (first.ours_in_bulk(), second.ours_in_bulk())
    theirs = (first.theirs_in_bulk(), second.theirs_in_bulk())
    shapely.prepare(theirs[0])
    row(
        "`overlaps_each`, in bulk",
        "shapely's `intersects` on arrays",
        lambda: int(overlaps_each(*ours).sum()),
        lambda: int(shapely.intersects(*theirs).sum()),
    )
    row(
        "The same, placing all each time",
        "shapely's `intersects` on arrays",
        lambda: int(overlaps_each(first.ours_in_bulk(), second.ours_in_bulk()).sum()),
        lambda: int(
            shapely.intersects(first.theirs_in_bulk(), second.theirs_in_bulk()).sum()
        ),
    )


def pair_rows() -> None:
    first = Side()
    second = Side()
    single_rows(first, second)
    bulk_rows(first, second)
