"""What the replay leaves out: a world's keywords, settings and lesser queries."""

import math

import pytest
from common import BALL, BOX, floor_and_player

from hairline2d import (
    Body,
    BodyKind,
    EncounterKind,
    Facing,
    Filter,
    Pose,
    Relation,
    Response,
    Shape,
    StaleBodyError,
    Walker,
    World,
)


def test_a_world_is_a_collection_of_handles():
    world, floor, player = floor_and_player()
    assert (len(world), list(world)) == (2, [player, floor])
    assert dict(world.bodies())[player] == world[player] == world.body(player)
    assert player in world
    assert "player" not in world

    for id in world:
        del world[id]
    assert not world
    assert player not in world
    with pytest.raises(StaleBodyError):
        world[player]


@pytest.mark.parametrize(
    ("setter", "value", "getter"),
    [
        ("set_position", (1, 2), "position"),
        ("set_pose", Pose((1, 2), 3), "pose"),
        ("set_shape", BALL, "shape"),
        ("set_kind", BodyKind.KINEMATIC, "kind"),
        ("set_weight", 3, "weight"),
        ("set_layers", 6, "layers"),
        ("set_mask", 6, "mask"),
        ("set_tag", 6, "tag"),
        ("set_data", "six", "data"),
        ("set_sensor", True, "is_sensor"),
        ("set_resisting", True, "is_resisting"),
        ("set_one_way", Facing.MINUS_X, "solid_side"),
        ("set_enabled", False, "is_enabled"),
    ],
)
def test_each_setter_changes_what_it_names(setter, value, getter):
    world, _, player = floor_and_player()
    before = world[player]
    getattr(world, setter)(player, value)
    assert getattr(world[player], getter) == value != getattr(before, getter)


def test_an_angle_is_set_alone_or_with_a_position():
    world, _, player = floor_and_player()
    world.set_angle(player, 1)
    assert world[player].pose == Pose((0, 80), 1)
    world.set_pose(player, (1, 2), 3)
    assert world[player].pose == Pose((1, 2), 3)


def test_each_keyword_of_a_filter_leaves_out_a_body():
    world = World()
    sensor, ledge, other, own = [
        world.insert(Body(BOX, **settings).at((20 * place, 0)))
        for place, settings in enumerate(
            [{"is_sensor": True}, {"solid_side": Facing.PLUS_X}, {"layers": 2}, {}], 1
        )
    ]
    everything = {sensor, ledge, other, own}
    for filter, missing in [
        (None, None),
        (Filter(solid=True), sensor),
        (Filter(heeding_one_way=True), ledge),
        (Filter(on=~2), other),
        (Filter(except_={other}), other),
        (Filter(met_by=own), own),
    ]:
        found = {hit.body for hit in world.raycast_all((0, 0), (99, 0), filter)}
        assert found == everything - {missing}


def test_touching_is_intersecting_and_not_overlapping():
    world, floor, player = floor_and_player()
    standing = BOX.at((50, 92))
    assert (world.intersecting(standing), world.overlapping(standing)) == ([floor], [])
    assert [world.cast_any(standing, (0, y)) for y in (1, -1)] == [True, False]
    assert [world.raycast_any((50, 92), (0, y)) for y in (8, 7)] == [True, False]

    world.slide(player, (0, 50))
    world.update()
    [pair] = world.pairs()
    assert (pair.a, pair.b, pair.relation) == (player, floor, Relation.TOUCHING)
    assert [(c.a, c.contact.normal) for c in world.contacts_of(floor)] == [
        (floor, (0, 1))
    ]
    assert world.events_of(player) == []
    assert [one.kind for one in world.encounters_of(floor)] == [EncounterKind.HIT]
    assert not world.has_dropped_encounters


def test_questions_about_a_place():
    world, _, player = floor_and_player()
    assert world.is_clear(player)
    assert world.nearest_clear_pose(player, (0, 95)) == Pose((0, 92))
    report = world.find_room_report(BOX.at((50, 95)), (0, 0, 100, 100))
    assert (report.pose, report.is_cut_short) == (Pose((50, 92)), False)
    cone = world.visibility_cone(Pose((50, 90), math.pi / 2), 50, math.pi / 2)
    assert cone[0] == (50, 90)
    assert max(point.y for point in cone) == 100


def test_questions_about_a_pair():
    a, b = BOX.at((0, 0)), BOX.at((20, 0))
    assert [a.is_within(b, margin) for margin in (4, 3.9)] == [True, False]
    assert [a.contains((8, y)) for y in (8, 9)] == [True, False]
    assert max(axis.gap for axis in a.axes(b)) == 4
    assert b.raycast((0, 0), (24, 0)).time == 0.5
    assert a.time_of_impact((8, 0), b).time == 0.5
    assert [piece.area for piece in a.intersection(BOX.at((8, 8)))] == [64]
    corner = Shape.polygon([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)])
    assert not corner.is_convex
    assert sum(Shape.polygon(part.points).area for part in corner.parts()) == 3


def test_every_move_heeds_its_filter():
    def walk(world, player, **keywords):
        return Walker(player, (0, -1)).step(world, (0, 50), **keywords).moved

    for move in [
        lambda world, player, **k: world.slide(player, (0, 50), **k),
        lambda world, player, **k: world.move_by(player, (0, 50), **k),
        lambda world, player, **k: world.preview_move(player, (0, 50), **k),
        lambda world, player, **k: world.move_all([player], [(0, 50)], **k)[0],
        lambda world, player, **k: world.push(player, (0, 50), **k).moved,
        walk,
    ]:
        world, floor, player = floor_and_player()
        assert move(world, player).position == (0, 92)
        world.set_position(player, (0, 80))
        assert move(world, player, filter=Filter(except_=[floor])).position == (0, 130)

    world.set_position(player, (0, 92))
    assert world.turn(player, 0.5).stopped_by == floor
    assert world.turn(player, 0.5, filter=Filter(except_=[floor])).stopped_by is None
    world.separate(filter=Filter(except_=[player]))
    assert not world.is_clear(player)


def test_a_move_has_a_response_and_a_corner_correction():
    world, _, player = floor_and_player()
    assert world.preview_move(player, (24, 24), Response.STOP).position == (12, 92)
    assert world[player].position == (0, 80)
    world.set_position(player, (206, 80))
    assert world.slide(player, (0, 50), corner_correction=3).corrected_by == (2, 0)


def test_attachments_and_ignored_pairs_can_be_read_and_undone():
    world, floor, player = floor_and_player()
    sword = world.insert(Body(BALL))
    world.attach(sword, player, (5, 0))
    world.set_ignored(player, floor, True)
    assert (world.owner_of(sword), world.is_ignored(floor, player)) == (player, True)
    world.detach(sword)
    assert (world.owner_of(sword), world[sword].position) == (None, (5, 80))


def test_a_walkers_settings_are_keywords_and_properties():
    _, _, player = floor_and_player()
    numbers = {"max_slope": 0.5, "step_height": 4, "corner_correction": 2}
    made = Walker(player, (1, 0), is_snapping=False, is_pushing=True, **numbers)
    changed = Walker(player, (0, -1))
    assert changed.max_slope == pytest.approx(math.radians(50))
    flags = {"is_snapping": False, "is_pushing": True}
    for name, value in {"up_direction": (1, 0), **numbers, **flags}.items():
        setattr(changed, name, value)
        assert getattr(changed, name) == value
    assert changed == made
