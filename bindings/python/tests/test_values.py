"""Points, poses, rectangles, handles, shapes and bodies as Python values."""

import array
import gc
import inspect
import math
from collections import namedtuple
from enum import IntFlag
from fractions import Fraction

import numpy as np
import pygame
import pytest
from common import BALL, BOX, floor_and_player

import hairline2d
from hairline2d import (
    Body,
    BodyId,
    BodyKind,
    Facing,
    Filter,
    Layers,
    Motion,
    Pose,
    Rect,
    Relation,
    Shape,
    Tile,
    TileGrid,
    Vec2,
    Walker,
    levels,
)


@pytest.mark.parametrize(
    "point",
    [
        (3, 4),
        [3.0, 4],
        range(3, 5),
        Vec2(3, 4),
        pygame.Vector2(3, 4),
        namedtuple("Pair", "x y")(3, 4),
        array.array("d", [3, 4]),
        np.array([3, 4], np.float16),
        (np.int8(3), Fraction(4)),
    ],
    ids=lambda point: type(point).__name__,
)
def test_any_two_numbers_in_a_sequence_are_a_point(point):
    world, _, player = floor_and_player()
    assert tuple(world.slide(player, point).position) == (3, 84)


def test_a_vector_acts_as_a_pair_and_does_arithmetic():
    vector = Vec2(3, 4)
    x, y = vector
    assert (x, y, vector[0], vector[-1], len(vector)) == (3, 4, 3, 4, 2)
    assert {(3, 4): "found"}[vector] == "found"
    assert vector != (3, 5)
    assert vector != "34"
    assert Vec2(0.1, 0) == (0.10000000149011612, 0)
    assert Vec2(0.1, 0) != (0.1, 0), "their hashes differ"
    assert vector and vector.is_finite and not Vec2()
    for index in (2, -3):
        with pytest.raises(IndexError):
            vector[index]
    with pytest.raises(AttributeError):
        vector.x = 1
    with pytest.raises(ZeroDivisionError):
        vector / 0

    pair = (1, 1)
    assert [vector + pair, pair + vector] == [(4, 5), (4, 5)]
    assert [vector - pair, pair - vector] == [(2, 3), (-2, -3)]
    assert [vector * 2, 2 * vector, vector / 2] == [(6, 8), (6, 8), (1.5, 2)]
    assert [vector.length(), vector.distance((3, 0))] == [5, 4]
    assert [vector.dot((1, 2)), vector.cross((1, 2))] == [11, 2]
    assert vector.perp() == vector.rotate_rad(math.pi / 2) == (-4, 3)
    assert vector.lerp((5, 0), 0.5) == (4, 2)
    assert vector.normalize_or_zero() == Vec2(0.6, 0.8)


def test_pygame_and_numpy_take_our_vectors_and_rectangles():
    rect = pygame.FRect(Rect(1, 2, 3, 4))
    assert tuple(rect) == (1, 2, 3, 4)
    rect.center = Vec2(10, 20)
    assert pygame.Vector2(rect.center) + Vec2(1, 1) == pygame.Vector2(Vec2(11, 21))
    assert np.array([Vec2(1, 2), Vec2(3, 4)]).tolist() == [[1, 2], [3, 4]]


def test_a_pose_takes_points_there_and_back():
    pose = Pose.from_degrees((10, 0), 90)
    assert pose == Pose((10, 0), math.pi / 2) == Pose.from_cos_sin((10, 0), 0, 5)
    assert (pose.direction, pose.to_world((2, 0))) == ((0, 1), (10, 2))
    assert pose.to_local((10, 2)) == (2, 0)
    assert pose.compose(pose.inverse()) == Pose()
    assert len({pose, pose.with_position((10, 0)), Pose()}) == 2
    assert not Pose((math.nan, 0)).is_finite


@pytest.mark.parametrize(
    "rect",
    [
        pygame.Rect(1, 2, 30, 40),
        pygame.FRect(1, 2, 30, 40),
        (1, 2, 30, 40),
        Rect.from_corners((31, 2), (1, 42)),
        # arcade's is a tuple of eight, with y up and its `x` and `y` in the middle.
        namedtuple("Arcade", "left right bottom top width height x y")(
            1, 31, 2, 42, 30, 40, 16, 22
        ),
    ],
    ids=lambda rect: type(rect).__name__,
)
def test_a_shape_from_a_rectangle_covers_it(rect):
    bounds = Shape.from_rect(rect).bounds
    assert tuple(bounds) == (1, 2, 30, 40)
    assert (bounds.max, bounds.size, bounds.center) == ((31, 42), (30, 40), (16, 22))


def test_a_handle_is_true_ordered_and_equal_to_its_bits():
    world, floor, player = floor_and_player()
    assert int(player) == 0
    assert player
    assert sorted([floor, player]) == list(world)
    assert BodyId.from_bits(int(floor)) == floor != player
    assert {floor: "floor"}[np.uint64(int(floor))] == "floor"
    assert world[np.uint64(int(floor))].kind is BodyKind.FIXED
    assert (np.array([floor, player], np.uint64) == floor).tolist() == [True, False]


def test_a_handle_and_a_number_are_not_taken_for_each_other():
    world, _, player = floor_and_player()
    for mistake in [
        lambda: world.remove(world[player].tag),
        lambda: world.remove(np.int64(0)),
        lambda: world.positions_of(np.zeros(1, np.int32)),
        lambda: world.set_angle(player, player),
        lambda: ["sprite"][player],
    ]:
        with pytest.raises(TypeError):
            mistake()
    assert 0 not in world


def test_a_rectangle_compares_with_others():
    rect, beside, across = Rect(0, 0, 4, 4), pygame.Rect(4, 0, 4, 4), (3, 1, 4, 2)
    assert {rect: "found"}[0, 0, 4, 4] == "found"
    assert rect != beside
    assert [rect.contains((4, y)) for y in (4, 5)] == [True, False]
    assert (rect.intersects(beside), rect.overlaps(beside)) == (True, False)
    assert rect.relation(across) is Relation.OVERLAPPING
    assert (rect.intersection(across), rect.union(beside)) == (
        (3, 1, 1, 2),
        (0, 0, 8, 4),
    )
    assert (rect.shortest_push(across), rect.shortest_push(beside)) == ((-1, 0), None)


def test_a_filter_can_be_read_and_copied_with_changes():
    _, floor, player = floor_and_player()
    walls = Filter(on=2, solid=True, met_by=floor)
    changed = walls.replace(except_=player, solid=False)
    assert (changed.on, changed.except_, changed.met_by) == (2, [player], floor)
    assert (walls.solid, changed.solid, changed.heeding_one_way) == (True, False, False)


def test_values_that_cannot_change_are_hashable():
    for make in [Filter, Motion, Pose, lambda: Shape.circle(1).at((1, 2))]:
        assert len({make(), make()}) == 1


def test_a_body_has_what_its_keywords_say_and_its_copies_keep_it():
    settings = {"layers": 4, "mask": 6, "tag": 2**64 - 1, "weight": 2, "data": ["x"]}
    flags = {"is_sensor": True, "is_resisting": True, "is_enabled": False}
    body = Body.kinematic(BOX, solid_side=Facing.PLUS_Y, **settings, **flags)
    body = body.at((1, 2), 0.5).replace(shape=BALL)

    assert {name: getattr(body, name) for name in settings} == settings
    assert body.data is settings["data"]
    assert (body.is_sensor, body.is_resisting, body.is_enabled) == (True, True, False)
    assert (body.kind, body.solid_side) == (BodyKind.KINEMATIC, Facing.PLUS_Y)
    assert (body.placed, body.angle) == (BALL.at((1, 2), 0.5), pytest.approx(0.5))
    assert body == body.replace() != body.replace(data=None)


def test_layers_are_any_integers():
    class Layer(IntFlag):
        WALLS = 2
        SHOTS = 4

    class OnlyIndex:
        def __index__(self):
            return 7

    assert Body(BOX, layers=Layer.WALLS | Layer.SHOTS).layers == 6
    assert Body(BOX, mask=~Layers.single(31)).mask == 2**31 - 1
    assert Body(BOX, layers=Layers.single(np.uint8(9))).layers == 512
    assert Body(BOX, tag=OnlyIndex()).tag == 7
    assert Body(BOX, mask=~Layers.ALL).mask == Layers.NONE
    assert (Body(BOX).layers, Body(BOX).mask) == (Layers.DEFAULT, Layers.ALL)


@pytest.mark.parametrize("kind", [list, np.array, lambda rows: np.array(rows, bool)])
def test_a_grid_is_made_from_rows(kind):
    grid = TileGrid.from_rows(kind([[0, 1, 0], [1, 0, 0]]), (16, 8))
    assert (grid.size, grid.cell_size) == ((3, 2), (16, 8))
    assert grid.cells() == [((1, 0), Tile.FULL), ((0, 1), Tile.FULL)]


def test_a_grid_is_indexed_by_cells():
    grid = TileGrid.from_rows([[2, 0], [1, 1]], (16, 16), palette=[BALL])
    ledge = grid.add_one_way_tile(BOX, Facing.MINUS_Y)
    before = grid.to_shape()
    grid[pygame.Vector2(20, 5) // 16] = ledge
    del grid[0, 0]

    assert grid.palette() == [(2, BALL, None), (3, BOX, Facing.MINUS_Y)]
    assert [grid[1, 0], grid[0, 0], grid[-1, 0], grid[0, 9]] == [3, 0, 0, 0]
    assert [grid.cell_at((20, 5)), grid.cell_at((-1, 5))] == [(1, 0), None]
    assert before.as_grid()[1, 0] == Tile.EMPTY
    assert BOX.as_grid() is None
    [outline] = TileGrid.from_rows([[1, 1]], (1, 1)).trace_outlines()
    assert set(outline.points) == {(0, 0), (2, 0), (2, 1), (0, 1)}


def test_reprs_say_what_a_thing_is():
    world, floor, player = floor_and_player()
    box = "<Shape: polygon of 4 points, 16 by 16>"
    part = "PartId(member=0, index=0)"
    for thing, text in [
        (Vec2(0.1, 2), "Vec2(0.1, 2.0)"),
        (Rect(1, 2, 3, 4), "Rect(1.0, 2.0, 3.0, 4.0)"),
        (Motion((1, 2), 0.3), "Motion((1.0, 2.0), 0.3)"),
        (BALL.at((1, 2)), "<Shape: circle, 16 by 16>.at(Pose((1.0, 2.0), 0.0))"),
        (Body(BOX, weight=0.1, data="a"), f"Body({box}, weight=0.1, data='a')"),
        (Filter(solid=True, met_by=player), "Filter(solid=True, met_by=<body 0v0>)"),
        (floor, "<level body 0v0>"),
        (world, "<World of 2 bodies>"),
        (TileGrid((3, 2), (16, 8)), "<TileGrid: 3 by 2 cells of 16 by 8>"),
        (
            Walker(player, (0, -1), is_pushing=True),
            "Walker(<body 0v0>, Vec2(0.0, -1.0), is_pushing=True)",
        ),
        (
            BOX.at((0, 0)).contact(BOX.at((12, 0))),
            (
                "Contact(relation=Relation.OVERLAPPING, normal=Vec2(-1.0, 0.0), depth=4.0, "
                f"push=Vec2(-4.0, 0.0), part_a={part}, part_b={part}, is_shortest=True)"
            ),
        ),
    ]:
        assert repr(thing).replace("-0.0", "0.0") == text


def test_all_that_is_public_has_a_docstring():
    for module in (hairline2d, levels):
        for name in set(module.__all__) - {"RectLike"}:
            thing = getattr(module, name)
            assert thing.__doc__, name
            for member, value in vars(thing).items() if inspect.isclass(thing) else []:
                is_code = inspect.isroutine(value) or inspect.isdatadescriptor(value)
                if is_code and not member.startswith("_"):
                    assert getattr(thing, member).__doc__, f"{name}.{member}"


def test_a_frames_results_are_no_work_for_the_garbage_collector():
    world, _, player = floor_and_player()
    moved = world.slide(player, (0, 50))
    world.update()
    [pair] = world.contacts()
    for result in (moved, moved.position, pair, pair.contact, pair.a):
        assert not gc.is_tracked(result)
