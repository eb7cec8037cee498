"""Verdicts and distances, against shapely.

It is given the points of the promise: f32 points under the pose's four stored numbers.
Those are exact in f64 on a grid, and within 1e-16 of exact otherwise.
"""

import math
import random
from collections import Counter

import numpy as np
import pytest
import shapely

from hairline2d import Pose, Relation, Shape, contacts_each, overlaps_each

PAIRS = 10_000


def f32(number):
    return float(np.float32(number))


def star(rng, count, inner, outer, snap):
    angles = [(k + rng.uniform(0, 0.8)) * math.tau / count for k in range(count)]
    radii = [rng.uniform(inner, outer) for _ in angles]
    return [
        (snap(radius * math.cos(angle)), snap(radius * math.sin(angle)))
        for angle, radius in zip(angles, radii, strict=True)
    ]


def any_polygon(rng, snap):
    """A small one that fits in a hole, a concave one, or one with a hole or two."""
    while True:
        match rng.randrange(4):
            case 0:
                polygon = shapely.Polygon(star(rng, rng.randint(3, 5), 0.6, 1.6, snap))
            case 1:
                polygon = shapely.Polygon(star(rng, rng.randint(4, 14), 1, 5, snap))
            case 2:
                hole = star(rng, rng.randint(3, 8), 2, 4, snap)
                polygon = shapely.Polygon(star(rng, 9, 5, 6, snap), [hole])
            case _:
                holes = [
                    [(snap(x + side), y) for x, y in star(rng, 5, 1, 2.4, snap)]
                    for side in (-2, 3)
                ]
                polygon = shapely.Polygon(star(rng, 12, 6, 7, snap), holes)
        if polygon.is_valid and polygon.area > 0:
            return polygon


def place(polygon, pose):
    holes = [hole.coords for hole in polygon.interiors]
    shape = Shape.polygon_with_holes(polygon.exterior.coords, holes)
    rotation = np.array([[pose.cos, pose.sin], [-pose.sin, pose.cos]])
    image = shapely.transform(polygon, lambda xy: xy @ rotation + list(pose.position))
    return shape.at(pose), image


def any_turned(rng):
    position = (rng.uniform(-5, 5), rng.uniform(-5, 5))
    return place(any_polygon(rng, f32), Pose(position, rng.uniform(-4, 4)))


def any_snapped(rng):
    position = (rng.randint(-5, 5), rng.randint(-5, 5))
    pose = Pose.from_degrees(position, 90 * rng.randrange(4))
    return place(any_polygon(rng, round), pose)


def their_relation(a, b):
    if not a.intersects(b):
        return Relation.APART
    return Relation.TOUCHING if a.touches(b) else Relation.OVERLAPPING


@pytest.mark.parametrize(
    ("make", "least_touching"), [(any_turned, 0), (any_snapped, 300)]
)
def test_verdicts_and_distances_agree(make, least_touching):
    rng = random.Random(20)
    pool = [make(rng) for _ in range(1500)]
    pairs = [rng.sample(pool, 2) for _ in range(PAIRS)]
    seen = Counter()
    for (a, their_a), (b, their_b) in pairs:
        expected = their_relation(their_a, their_b)
        case = f"{their_a.wkt} and {their_b.wkt}"
        assert a.relation(b) is expected, case
        assert a.overlaps(b) == (expected is Relation.OVERLAPPING), case
        assert a.intersects(b) == (expected is not Relation.APART), case
        assert a.contains_shape(b) == their_a.covers(their_b), case
        assert a.distance(b) == pytest.approx(their_a.distance(their_b), abs=1e-5), case

        seen[expected] += 1
        is_surrounded = shapely.Polygon(their_a.exterior).covers(their_b)
        seen["in a hole"] += is_surrounded and expected is not Relation.OVERLAPPING

    assert min(seen[Relation.APART], seen[Relation.OVERLAPPING]) > 1000
    assert seen[Relation.TOUCHING] >= least_touching
    assert seen["in a hole"] >= 20


@pytest.mark.parametrize("make", [any_turned, any_snapped])
def test_bulk_verdicts_agree_and_a_push_leaves_no_overlap(make):
    rng = random.Random(21)
    a, their_a = zip(*[make(rng) for _ in range(500)], strict=True)
    b, their_b = zip(*[make(rng) for _ in range(500)], strict=True)
    meets = shapely.intersects(their_a, their_b)
    overlaps = meets & ~shapely.touches(their_a, their_b)
    assert overlaps.sum() > 100

    contacts = contacts_each(a, b)
    assert (overlaps_each(a, b) == overlaps).all()
    assert (contacts.intersects == meets).all()
    assert ((contacts.depth > 0) == overlaps).all()
    for row in np.flatnonzero(overlaps):
        push = contacts.normal[row] * contacts.depth[row]
        pushed = shapely.affinity.translate(their_a[row], *push)
        assert pushed.intersection(their_b[row]).area < 1e-3
        assert pushed.distance(their_b[row]) < 1e-3
