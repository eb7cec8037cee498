"""Bulk calls."""

import math

import numpy as np
import pytest
from common import BALL, BOX

from hairline2d import (
    Body,
    Filter,
    PlacedArray,
    Pose,
    Shape,
    StaleBodyError,
    World,
    WorldError,
    contacts_each,
    overlaps_each,
)

COUNT = 300
RNG = np.random.default_rng(20)
# Even float16 holds these exactly.
POSITIONS = RNG.integers(-400, 400, (COUNT, 2)) / 4
ANGLES = RNG.integers(-12, 12, COUNT) / 4
SHAPES = [BOX, BALL, Shape.polygon([(0, 0), (20, 0), (4, 4), (0, 20)])] * (COUNT // 3)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), offset=1).reshape(array.shape)


FORMS = {
    **{
        name: lambda array, name=name: array.astype(name)
        for name in ["float16", "float32", "float64", "longdouble", ">f4", ">f8"]
    },
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "read-only": read_only,
    "unaligned": unaligned,
    "lists": np.ndarray.tolist,
    "generator": lambda array: (row for row in array),
}


def crowd():
    world = World()
    bodies = [
        Body(shape, tag=row, is_sensor=row < 9) for row, shape in enumerate(SHAPES)
    ]
    bodies[-1] = Body.fixed(BOX, tag=COUNT - 1)
    return world, [world.insert(body) for body in bodies]


def placed_crowd():
    world, ids = crowd()
    for id, position, angle in zip(ids, POSITIONS, ANGLES, strict=True):
        world.set_pose(id, position, angle)
    return world, ids


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_poses_and_moves_of_any_type_and_layout_match_single_calls(form):
    single, ids = placed_crowd()
    bulk, _ = crowd()
    bulk.set_poses(ids, form(POSITIONS), form(ANGLES))
    assert bulk.state_hash() == single.state_hash()

    deltas = POSITIONS[::-1] / 8
    moves = [single.slide(id, delta) for id, delta in zip(ids, deltas, strict=True)]
    assert bulk.move_all(ids, form(deltas)) == moves


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        np.array,
        lambda ids: np.array(ids, np.uint64),
        lambda ids: np.array(ids, np.uint64).view(np.int64),
        lambda ids: list(np.array(ids, ">u8")),
    ],
)
def test_poses_are_read_back_by_handles_in_any_form(form):
    world, ids = placed_crowd()
    positions = world.positions_of(form(ids))
    assert (positions.dtype, positions.flags.writeable) == (np.float32, True)
    assert np.array_equal(positions, POSITIONS)
    assert np.allclose(world.angles_of(form(ids)), ANGLES, atol=1e-6)


def test_without_angles_each_body_keeps_its_own():
    world, ids = placed_crowd()
    world.set_poses(ids, np.broadcast_to(np.array([3, 4]), (COUNT, 2)))
    assert [world[id].pose for id in ids] == [Pose((3, 4), a) for a in ANGLES]


def test_contact_arrays_are_the_contacts():
    world, ids = placed_crowd()
    world.update()
    arrays = world.contact_arrays()
    pairs = world.contacts()
    assert len(pairs) > COUNT
    assert (
        list(arrays.a) == [pair.a for pair in pairs] == [ids[t] for t in arrays.tag_a]
    )
    assert (
        list(arrays.b) == [pair.b for pair in pairs] == [ids[t] for t in arrays.tag_b]
    )
    assert arrays.normal.tolist() == [list(pair.contact.normal) for pair in pairs]
    assert arrays.depth.tolist() == [pair.contact.depth for pair in pairs]
    assert arrays.is_sensor.tolist() == [pair.is_sensor for pair in pairs]


def test_each_ray_hits_what_it_would_alone():
    world, _ = placed_crowd()
    origins, deltas, filter = POSITIONS * 2, POSITIONS[::-1], Filter(solid=True)
    hits = world.raycast_each(origins, deltas, filter)
    assert 50 < hits.is_hit.sum() < COUNT - 50
    for row, (origin, delta) in enumerate(zip(origins, deltas, strict=True)):
        found = world.raycast(origin, delta, filter)
        assert hits.is_hit[row] == (found is not None) == (hits.body[row] in world)
        expected = (0, 1, origin + delta, (0, 0))
        if found:
            assert found.body == hits.body[row]
            expected = (found.tag, found.hit.time, found.hit.point, found.hit.normal)
        columns = (hits.tag, hits.time, hits.point, hits.normal)
        for column, value in zip(columns, expected, strict=True):
            assert np.array_equal(column[row], value)


def test_pairs_in_bulk_match_single_calls_and_one_shape_meets_every_row():
    array = PlacedArray(SHAPES, POSITIONS / 4, ANGLES)
    rows = zip(SHAPES, POSITIONS / 4, ANGLES, strict=True)
    placed = [shape.at(position, angle) for shape, position, angle in rows]
    ball = BALL.at((0, 0))
    balls = PlacedArray(BALL, np.zeros((COUNT, 2)))
    singles = [one.contact(ball) for one in placed]
    assert len(array) == COUNT
    assert 50 < singles.count(None) < COUNT - 50

    for a, b in [(array, ball), (array, balls), (placed, [ball] * COUNT)]:
        assert overlaps_each(b, a).tolist() == [one.overlaps(ball) for one in placed]
        contacts = contacts_each(a, b)
        assert contacts.intersects.tolist() == [bool(one) for one in singles]
        assert contacts.depth.tolist() == [one.depth if one else 0 for one in singles]
        normals = [list(one.normal) if one else [0, 0] for one in singles]
        assert contacts.normal.tolist() == normals


def test_nothing_in_gives_empty_arrays_of_the_right_shape():
    world = World()
    world.set_poses(np.array([]), np.array([]), [])
    assert world.positions_of([]).shape == world.contact_arrays().normal.shape == (0, 2)
    assert overlaps_each([], BOX.at((0, 0))).shape == (0,)


def test_one_bad_row_moves_no_body():
    world, ids = placed_crowd()
    gone = world.insert(Body(BOX))
    del world[gone]
    before = world.state_hash()
    zeros = np.zeros((COUNT, 2))
    for arguments, kind, words in [
        (([*ids[1:], gone], zeros), StaleBodyError, "not in this world"),
        ((ids, np.vstack([zeros[1:], [math.nan, 0]])), WorldError, "not finite"),
        ((ids, zeros + 1e300), WorldError, "not finite"),
        ((ids, zeros[1:]), ValueError, "`bodies` has a length of 300, and .* 299"),
        ((ids, zeros.T), ValueError, r"shape \(n, 2\), not \(2, 300\)"),
        ((ids, zeros.astype(complex)), TypeError, "complex128"),
        ((np.zeros(COUNT), zeros), TypeError, "handles, not an array of float64"),
    ]:
        for call in (world.set_poses, world.move_all):
            with pytest.raises(kind, match=words):
                call(*arguments)
    assert world.state_hash() == before
