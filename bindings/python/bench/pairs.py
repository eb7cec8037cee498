"""Pairs of polygons, against shapely.

shapely has no poses, so it is given polygons whose points are placed already.
"""

import numpy as np
import shapely
from race import Round, print_row, race
from shapely import affinity
from workload import FIGURES, Crowd

from hairline2d import Placed, PlacedArray, Shape, overlaps_each

PAIRS = 1024

HALF = 1.2
"""With positions this near the origin, about half of the pairs meet."""


class Side:
    """One polygon of each pair, in the forms that each library takes."""

    def __init__(self) -> None:
        self.crowd = Crowd(PAIRS, HALF)
        self.shapes = [Shape.polygon(FIGURES[index]) for index in self.crowd.figures]
        self.unplaced = list(zip(self.shapes, self.crowd.poses, strict=True))
        self.placed: list[Placed] = [shape.at(*pose) for shape, pose in self.unplaced]
        self.polygons = []
        for index, (position, angle) in zip(
            self.crowd.figures, self.crowd.poses, strict=True
        ):
            polygon = shapely.Polygon(FIGURES[index])
            polygon = affinity.rotate(polygon, angle, (0, 0), use_radians=True)
            self.polygons.append(affinity.translate(polygon, *position))
        self.polygon_array = np.array(self.polygons)

    def placed_array(self) -> PlacedArray:
        return PlacedArray(self.shapes, self.crowd.positions, self.crowd.angles)


def row(name: str, rival: str, ours: Round, theirs: Round) -> None:
    own, other = race([ours, theirs])
    print_row(name, rival, own.mean / PAIRS, other.mean / PAIRS, "ns")


def pair_rows() -> None:
    first = Side()
    second = Side()
    placed = list(zip(first.placed, second.placed, strict=True))
    unplaced = list(zip(first.unplaced, second.unplaced, strict=True))
    polygons = list(zip(first.polygons, second.polygons, strict=True))

    def their_verdicts() -> int:
        # The function is quicker than the method of the same name.
        return sum([bool(shapely.intersects(a, b)) for a, b in polygons])

    def placing_contacts() -> int:
        hits = 0
        for (a, (position_a, angle_a)), (b, (position_b, angle_b)) in unplaced:
            if a.at(position_a, angle_a).contact(b.at(position_b, angle_b)):
                hits += 1
        return hits

    row(
        "`intersects`",
        "shapely",
        lambda: sum([a.intersects(b) for a, b in placed]),
        their_verdicts,
    )
    row(
        "`contact`",
        "shapely's `intersects`",
        lambda: sum([a.contact(b) is not None for a, b in placed]),
        their_verdicts,
    )
    row(
        "The same, placing both each time",
        "shapely's `intersects`",
        placing_contacts,
        their_verdicts,
    )
    row(
        "`distance`",
        "shapely",
        lambda: sum([a.distance(b) == 0 for a, b in placed]),
        lambda: sum([bool(shapely.distance(a, b) == 0) for a, b in polygons]),
    )

    def their_bulk() -> int:
        return int(shapely.intersects(first.polygon_array, second.polygon_array).sum())

    a = first.placed_array()
    b = second.placed_array()
    row(
        "`overlaps_each`, in bulk",
        "shapely's arrays",
        lambda: int(overlaps_each(a, b).sum()),
        their_bulk,
    )
    row(
        "The same, placing all each time",
        "shapely's arrays",
        lambda: int(overlaps_each(first.placed_array(), second.placed_array()).sum()),
        their_bulk,
    )
