"""Pickles and copies."""

import copy
import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest
from common import BALL, BOX, SCENES, floor_and_player

import hairline2d
from hairline2d import (
    Body,
    Facing,
    Filter,
    LoadError,
    Motion,
    PlacedArray,
    Pose,
    Rect,
    Shape,
    Sketch,
    TileGrid,
    Vec2,
    Walker,
    contacts_each,
    levels,
)

FIXTURE = Path(__file__).with_name("values-v1.pickle")

CLONES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "oldest pickle": lambda value: pickle.loads(pickle.dumps(value, 0)),
}


def values():
    """One or more of every class that has `==`."""
    world, floor, player = floor_and_player(tag=7)
    crate = world.insert(Body(BALL).at((12, 80)))
    a, b, far = BOX.at((0, 0)), BALL.at((9, 0)), BALL.at((40, 0))
    grid = TileGrid.from_rows([[0, 2], [1, 1]], (16, 8), [BALL])
    grid[0, 0] = grid.add_one_way_tile(BOX, Facing.MINUS_Y)
    walker = Walker(player, (0, -1), step_height=2)
    world.update()
    results = [*world.events(), *world.contacts(), *world.pairs(), world.separate()]
    results.append(walker.step(world, (0, 50)))
    press = world.insert(Body.kinematic(Shape.rect(99, 16)).at((0, 50)))
    results += [pushed := world.push(press, (0, 40)), *pushed.crush_causes]
    world.update()
    scene = levels.Loader(solid="layer=Nothing").load(SCENES / "rooms.world")
    atlas = levels.Atlas.from_json((SCENES / "knight.json").read_bytes())
    frames = levels.Tracer().trace_sheet((SCENES / "knight.png").read_bytes(), atlas)
    level = levels.Loader().load(SCENES / "level.tmx")
    line = Shape.polyline([(0, 0), (1, 3), (2, 0)])
    return {
        "vector": Vec2(0.1, 2),
        "pose": Pose((1, 2), 0.3),
        "motion": Motion((1, 2), 3),
        "rect": Rect(0.1, 0.2, 0.3, 4),
        "handle": floor,
        "member": Facing.PLUS_X,
        "grid": grid,
        "shapes": [grid.to_shape(), Shape.compound([a, line.at((1, 1), 1)])],
        "placed": b,
        "body": Body.fixed(BOX, data={"hp": 3}, layers=2, is_sensor=True).at((1, 2), 3),
        "filter": Filter(on=2, solid=True, except_=[floor], met_by=crate),
        "walker": walker,
        "settings": [Sketch(parts=True), levels.Loader(tags={"class=coin": 1})],
        "tracer": levels.Tracer(threshold=3),
        "of a shape": [BOX.outlines()[0], BOX.parts()[0], Sketch().shape(a)[0]],
        "of a pair": [a.contact(b), a.contact(b).part_a, a.manifold(b)[0]],
        "of axes": [a.axes(b)[0], a.axes(b)[0].a],
        "of casts": [a.cast((50, 0), far), a.time_of_impact((50, 0), far)],
        "of queries": [world.raycast((90, 0), (0, 200)), world.nearest(far)],
        "of a search": world.find_room_report(a, (0, 0, 9, 9)),
        "of updates": [*results, world.encounters()[0]],
        "of moves": [pushed.moved, world.turn(press, 1)],
        "of a sheet": [frames[0], frames[0].hit_boxes[0]],
        "of a level": [level.entries[0], level.markers[0], level.markers[0].label],
        "of a project": [scene.levels[0], scene.diagnostics[0]],
        "instance": level.insert_into(world, (0, 999)),
    }


def each_value():
    for value in values().values():
        yield from value if isinstance(value, list) else [value]


def test_the_values_cover_every_class_that_has_equality():
    classes = {getattr(m, name) for m in (hairline2d, levels) for name in m.__all__}
    comparable = {
        one for one in classes if inspect.isclass(one) and "__eq__" in vars(one)
    }
    assert comparable - {type(value) for value in each_value()} == set()


@pytest.mark.parametrize("clone", CLONES.values(), ids=CLONES)
def test_every_value_is_cloned_whole(clone):
    for value in each_value():
        assert clone(value) == value
        assert repr(clone(value)) == repr(value)


@pytest.mark.parametrize("clone", CLONES.values(), ids=CLONES)
def test_a_cloned_world_goes_its_own_way(clone):
    world, _, player = floor_and_player(data=["hat"])
    twin = clone(world)
    assert twin.state_hash() == world.state_hash()
    assert twin[player].data == ["hat"]
    assert (twin[player].data is world[player].data) == (clone is copy.copy)

    twin.slide(player, (5, 0))
    twin.set_data(player, None)
    assert (world[player].position, world[player].data) == ((0, 80), ["hat"])
    twin.restore(clone(world.snapshot()))
    assert twin[player] == world[player]


@pytest.mark.parametrize("name", ["deepcopy", "pickle"])
def test_data_may_refer_back_to_its_world(name):
    sprite = {}
    world, _, player = floor_and_player(data=sprite)
    sprite["world"] = world
    twin = CLONES[name](world)
    assert twin[player].data["world"] is twin is not world
    other = CLONES[name](sprite)
    assert other["world"][player].data is other is not sprite


def test_a_copy_of_a_grid_or_a_walker_is_changed_alone():
    _, _, player = floor_and_player()
    grid, walker = TileGrid((1, 1), (1, 1)), Walker(player, (0, -1))
    copy.copy(grid)[0, 0] = 1
    copy.copy(walker).step_height = 3
    assert (grid[0, 0], walker.step_height) == (0, 0)


@pytest.mark.parametrize("clone", CLONES.values(), ids=CLONES)
def test_scenes_arrays_and_errors_are_cloned(clone):
    loader = levels.Loader(solid=["layer=Walls", "class=none"], tile_numbers=True)
    scene = loader.load(SCENES / "rooms.world")
    for name in ["entries", "markers", "levels", "choices", "warnings", "diagnostics"]:
        assert getattr(clone(scene), name) == getattr(scene, name)
        assert getattr(scene, name)

    for shapes in (BOX, [BOX, BALL]):
        placed = PlacedArray(shapes, [(0, 0), (3, 0)], [0, 1])
        contacts = contacts_each(placed, BALL.at((9, 0)))
        again = clone(contacts_each(clone(placed), BALL.at((9, 0))))
        assert np.array_equal(again.depth, contacts.depth)

    error = clone(LoadError("a.tmx:1:2: bad", Path("a.tmx"), (1, 2)))
    assert (str(error), error.line_and_column) == ("a.tmx:1:2: bad", (1, 2))


def test_what_the_first_release_pickled_still_loads():
    saved = pickle.loads(FIXTURE.read_bytes())
    world, player = saved["world"], saved["player"]
    assert world[player] == Body(BOX, data={"hp": 3}).at((0, 80))
    assert world.slide(player, (0, 50)).position == (0, 92)
    assert saved["scene"].marker("spawn").position == (48, 256)
    assert contacts_each(saved["placed"], BOX.at((12, 0))).depth.tolist() == [4]
    assert repr(saved["atlases"]) == "[Atlas.grid((8, 9), 1, 2), <Atlas from JSON>]"
    fresh = values()
    # A warning's words may change.
    assert saved["values"].pop("of a project")[0] == fresh["of a project"][0]
    for name, value in saved["values"].items():
        assert value == fresh[name], name
