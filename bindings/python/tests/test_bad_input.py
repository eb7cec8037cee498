"""Bad input raises a named exception, and the world goes on working."""

import contextlib
import inspect
import math
from pathlib import Path

import numpy as np
import pygame
import pytest
from common import BALL, BOX, SCENES, floor_and_player

import hairline2d
from hairline2d import (
    Body,
    BodyId,
    BodyKind,
    DecodeError,
    Facing,
    Filter,
    HairlineError,
    LoadError,
    Motion,
    Pose,
    Rect,
    Response,
    Shape,
    ShapeError,
    Sketch,
    Snapshot,
    StaleBodyError,
    TileGrid,
    TurnResponse,
    Vec2,
    Walker,
    World,
    WorldError,
    levels,
)

NAN = math.nan
INF = math.inf
TRIANGLE = [(0, 0), (9, 0), (0, 9)]
PNG = (SCENES / "knight.png").read_bytes()
SCENE = levels.Loader().load(SCENES / "demo.json")


class Boastful:
    """Claims a length that no memory has."""

    def __len__(self):
        return 2**62

    def __getitem__(self, index):
        raise IndexError(index)


BAD_NUMBERS = [NAN, INF, -INF, -1, 0, 1e-45, 1e11, 3e38, 1e300, 2**32 - 1, 10**400]
BAD_VALUES = [
    *BAD_NUMBERS,
    *[(number, number) for number in BAD_NUMBERS],
    *[[(number, 0)] * 2 for number in BAD_NUMBERS],
    *[BALL.at((number, 0)) for number in (NAN, INF, 3e38)],
    *[None, True, 1j, "12", "\ud800", b"12", object(), {0: 1, 1: 2}, {1, 2}, print],
    *[(), (1,), (1, 2, 3), ("1", "2"), (None, None), [[]], [None], Boastful()],
    *[(0, 0, -1, -1), (NAN, 0, 1, 1), (-INF, -INF, INF, INF), (-3e38, 0, 3e38, 3e38)],
    *[np.zeros(shape) for shape in [(), (0,), (0, 2), (2, 0), (2, 3), (2, 2, 2)]],
    *[np.full((2, 2), value) for value in (NAN, 1e300, "x", 1j, None)],
    *[Pose((NAN, 0)), Pose((0, 0), INF), Motion((0, 0), NAN), Motion((1, 1), 1e30)],
    *[BodyId.from_bits(bits) for bits in (99 << 32, 2**64 - 1)],
    *[BOX, World(), Facing.PLUS_X, Body(BOX, weight=NAN), Path("nowhere")],
]

# An OverflowError is Python's own, for an integer that no float or C integer holds.
NAMED = (HairlineError, TypeError, ValueError, OverflowError)


class Stage:
    """An object of each class, and a good value for each name of a parameter."""

    def __init__(self):
        world, floor, player = floor_and_player()
        grid = TileGrid.from_rows([[0, 1], [1, 0]], (16, 16))
        tiles = world.insert(Body.fixed(grid.to_shape()).at((50, 60)))
        crate = world.insert(Body(BALL, data="crate").at((12, 80)))
        world.update()
        walker = Walker(player, (0, -1))
        self.world, self.player = world, player
        objects = [
            *[world, grid, walker, BOX, BOX.at((0, 0)), Body(BOX), Pose(), Vec2(1, 2)],
            *[Rect(0, 0, 2, 2), Filter()],
            *[world.preview_move(crate, (0, 50)), Sketch(), SCENE, levels.Loader()],
            *[walker.step(world, (0, 1)), levels.Tracer(), SCENE.insert_into(World())],
        ]
        self.objects = {type(one): one for one in objects}
        # A key lists the parameters that take its value.
        self.good = {
            "x y width height radius margin range field_of_view share": 3,
            "angle radians degrees cos sin turn tolerance weight max_slope": 0.5,
            "step_height corner_correction scale": 1,
            "sides count rounds tag layers mask on bits number spacing": 3,
            "a point position origin eye pose local wanted offset camera": (1, 2),
            "b delta velocity motion other_motion up_direction radii factors": (4, 3),
            "size cell_size frame_size": (16, 16),
            "cell": (1, 1),
            "tile": 1,
            "points outer": TRIANGLE,
            "holes": [[(1, 1), (2, 1), (1, 2)]],
            "rect bounds": (-99, -99, 200, 200),
            "other target": BALL.at((9, 0)),
            "members": [BALL.at((0, 0))],
            "shape shapes": BALL,
            "palette": [BALL],
            "rows": [[0, 1], [2, 0]],
            "body met_by": player,
            "owner": floor,
            "bodies except_": [player, crate],
            "positions origins deltas": np.ones((2, 2)),
            "angles": [0.1, 0.2],
            "filter": Filter(solid=True),
            "kind": BodyKind.KINEMATIC,
            "solid_side": Facing.MINUS_Y,
            "response": Response.BOUNCE,
            "solid heeding_one_way is_snapping is_pushing": True,
            "is_sensor is_resisting is_enabled is_ignored parts contacts": True,
            "world": world,
            "snapshot": world.snapshot(),
            "surface image": pygame.Surface((40, 40)),
            "color tracer data": None,
            "name": "spawn",
            "json": (SCENES / "knight.json").read_bytes(),
            "png": PNG,
            "alpha": b"\xff" * 6,
            "atlas": levels.Atlas.grid((24, 24)),
            "path": SCENES / "demo.json",
            "read": lambda path: Path(path).read_bytes(),
        }
        # A key lists the calls, or the classes, whose parameters take other values.
        self.overrides = {
            "Vec2": {"other": (1, 1)},
            "Rect": {"other": (1, 1, 2, 2)},
            "Shape.at Body.at World.set_pose": {"angle": 1},
            "World.insert": {"body": Body(BOX)},
            "World.set_tile": {"body": tiles},
            "World.set_ignored World.is_ignored": {"a": player, "b": floor},
            "World.set_shape": {"shape": BOX},
            "World.turn": {"response": TurnResponse.PUSH_CLEAR},
            "World Sketch.shape": {"shape": BALL.at((0, 90))},
            "overlaps_each contacts_each": {"a": BOX.at((0, 0)), "b": [BOX.at((1, 1))]},
            "Sketch.contact": {"a": BOX.at((0, 0)), "b": BOX.at((1, 1))},
            "Snapshot.from_bytes": {"bytes": world.snapshot().to_bytes()},
            "Walker.from_bytes": {"bytes": walker.to_bytes()},
            "Loader.load_bytes": {"data": SCENE.to_json().encode()},
            "draw_world": {"bounds": True},
        }

    def good_value(self, name, parameter):
        for owners, values in self.overrides.items():
            is_meant = {name, name.split(".")[0]} & set(owners.split())
            if is_meant and parameter in values:
                return values[parameter]
        [value] = [v for names, v in self.good.items() if parameter in names.split()]
        return value

    def call_of(self, name):
        """The function with this name, and good arguments for it."""
        owner, _, method = name.partition(".")
        function = PUBLIC[owner]
        if method:
            function = getattr(self.objects.get(function, function), method)
        arguments = {}
        for parameter in inspect.signature(function).parameters.values():
            if parameter.kind is not parameter.VAR_KEYWORD:
                arguments[parameter.name] = self.good_value(name, parameter.name)
        return function, arguments


PUBLIC = {name: getattr(m, name) for m in (hairline2d, levels) for name in m.__all__}


def every_call():
    """Every public function, method and compiled constructor that has a parameter."""
    for name, thing in PUBLIC.items():
        if inspect.isroutine(thing) or getattr(thing, "__text_signature__", None):
            yield name, thing
        if inspect.isclass(thing):
            for method in vars(thing):
                if not method.startswith("_"):
                    yield f"{name}.{method}", getattr(thing, method)


CALLS = [
    name
    for name, thing in every_call()
    if callable(thing) and set(inspect.signature(thing).parameters) - {"self"}
]


def call(function, arguments):
    """Gives the arguments by their names, but for those that have none."""
    bound = inspect.BoundArguments(inspect.signature(function), arguments)
    return function(*bound.args, **bound.kwargs)


def test_the_search_for_calls_finds_each_kind():
    assert {"Body", "Shape.rect", "World.slide", "Loader.load", "draw_world"} < {*CALLS}
    assert len(CALLS) > 130


# NumPy warns when one of its complex numbers is read as a float.
@pytest.mark.filterwarnings("ignore::numpy.exceptions.ComplexWarning")
@pytest.mark.parametrize("name", CALLS)
def test_each_argument_of_each_call_can_be_anything(name):
    function, arguments = Stage().call_of(name)
    call(function, arguments)

    for parameter in arguments:
        for index, bad in enumerate(BAD_VALUES):
            stage = Stage()
            function, good = stage.call_of(name)
            before = stage.world.state_hash()
            try:
                call(function, {**good, parameter: bad})
            except NAMED as error:
                assert str(error)
                assert stage.world.state_hash() == before, (parameter, index)
            stage.world.update()
            stage.world.clear()
            box = stage.world.insert(Body(BOX))
            assert stage.world.slide(box, (3, 4)).position == (3, 4)


@pytest.mark.parametrize("bad", BAD_VALUES, ids=lambda bad: type(bad).__name__)
def test_each_setting_and_operand_can_be_anything(bad):
    stage = Stage()
    grid = stage.objects[TileGrid]
    uses = [
        lambda: grid[bad],
        lambda: grid.__setitem__(bad, 1),
        lambda: grid.__setitem__((0, 0), bad),
        lambda: stage.world[bad],
        lambda: stage.world.__delitem__(bad),
        lambda: bad in stage.world,
        lambda: Vec2() + bad,
        lambda: stage.player < bad,
        lambda: BALL.at(bad)._repr_svg_(),
        lambda: levels.Tracer().trace_sheet(PNG, levels.Atlas.grid(bad)),
        lambda: levels.Tracer().trace_sheet(PNG, levels.Atlas.from_json(bad)),
        lambda: levels.Tracer().trace_sheet(PNG, levels.Atlas.grid((8, 8), margin=bad)),
    ]
    for kind, use in [
        (Sketch, lambda sketch: sketch.world(stage.world)),
        (levels.Tracer, lambda tracer: tracer.trace_png(PNG)),
        (levels.Loader, lambda loader: loader.load(SCENES / "level.tmx")),
    ]:
        for setting in inspect.signature(kind).parameters:
            uses.append(lambda k=kind, u=use, s=setting: u(k(**{s: bad})))
    for setting in ["up_direction", "max_slope", "step_height", "corner_correction"]:
        walker = Walker(stage.player, (0, -1))
        uses.append(lambda w=walker, s=setting: setattr(w, s, bad))
        uses.append(lambda w=walker: w.step(stage.world, (1, 1)))

    for use in uses:
        with contextlib.suppress(*NAMED):
            use()
    stage.world.clear()
    assert stage.world.slide(stage.world.insert(Body(BOX)), (3, 4)).position == (3, 4)


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda w, p: Shape.polygon([]), ShapeError, "no points"),
        (lambda w, p: Shape.polygon([(0, 0), (2, 2), (2, 0), (0, 2)]), ShapeError, "cross"),
        (lambda w, p: Shape.circle(-1), ShapeError, "radius"),
        (lambda w, p: Shape.from_rect((0, 0, -1, 1)), ShapeError, "negative"),
        (lambda w, p: Rect(0, 0, 1, -1), ShapeError, "negative"),
        (lambda w, p: TileGrid.from_rows([[1, 1], [1]], (1, 1)), ShapeError, "row 1 has 1"),
        (lambda w, p: TileGrid((-2, 2), (1, 1)), ShapeError, "negative"),
        (lambda w, p: TileGrid((2, 2), (1, 1))[0.5, 0], ValueError, "whole numbers"),
        (lambda w, p: w.slide(p, (NAN, 0)), WorldError, "not finite"),
        (lambda w, p: w.slide(p, (1e300, 0)), WorldError, "not finite"),
        (lambda w, p: w.slide(p, 3), TypeError, "two numbers, not int"),
        (lambda w, p: w.slide(p, "12"), TypeError, "two numbers, not str"),
        (lambda w, p: w.slide(p, b"12"), TypeError, "two numbers, not bytes"),
        (lambda w, p: w.slide(p, (1, 2, 3)), ValueError, "sequence of 3"),
        (lambda w, p: w.slide(w[p], (1, 2)), TypeError, "BodyId.*not Body"),
        (lambda w, p: w.slide(False, (1, 2)), TypeError, "BodyId.*not bool"),
        (lambda w, p: w.move_by(p, (1, 2), "bounce"), TypeError, "Response.SLIDE"),
        (lambda w, p: w.set_pose(p, Pose(), 1), TypeError, "angle of its own"),
        (lambda w, p: w.set_tag(p, -1), ValueError, "a tag has to be from 0"),
        (lambda w, p: w.set_layers(p, 2**32), ValueError, "layers"),
        (lambda w, p: w.set_tile(p, (0, 0), 1), WorldError, "not a tile grid"),
        (lambda w, p: w.insert(Body(BOX, weight=0)), WorldError, "weight"),
        (lambda w, p: Body.fixed(BOX, senser=True), TypeError, "senser"),
        (lambda w, p: Walker(p, (0, 0)).step(w, (0, 1)), WorldError, "no direction"),
        (lambda w, p: Body.fixed(BOX, kind=BodyKind.MOVABLE), TypeError, "has its kind"),
        (lambda w, p: BOX.at((0, 0)).overlaps(BOX), TypeError, "Shape.at or Body.placed"),
        (lambda w, p: Body(TileGrid((1, 1), (1, 1))), TypeError, "to_shape"),
        (lambda w, p: TileGrid.from_rows([[1, 7]], (1, 1)), ShapeError, "row 0, column 1"),
        (lambda w, p: levels.Loader(solid="Walls").load(""), LoadError, '`solid` has "Walls"'),
        (lambda w, p: levels.Tracer(tolerance="1").trace_png(PNG), TypeError, "`tolerance`"),
        (lambda w, p: Snapshot.from_bytes(b"nonsense"), DecodeError, "not"),
        (lambda w, p: levels.Loader().load("nowhere.tmx"), LoadError, "nowhere.tmx"),
    ],
)  # fmt: skip
def test_an_error_names_its_cause(mistake, kind, words):
    world, _, player = floor_and_player()
    with pytest.raises(kind, match=words):
        mistake(world, player)


def test_a_stale_handle_is_a_key_error_with_the_rust_message():
    world, _, player = floor_and_player()
    world.remove(player)
    with pytest.raises(KeyError) as caught:
        world.slide(player, (1, 1))
    assert isinstance(caught.value, StaleBodyError)
    assert isinstance(caught.value, WorldError)
    assert str(caught.value).startswith("body 0v0 is not in this world")


def test_refusals_of_values_are_value_errors():
    for kind in (ShapeError, WorldError, DecodeError, LoadError):
        assert issubclass(kind, ValueError)
        assert issubclass(kind, HairlineError)


def test_damaged_bytes_load_or_are_refused():
    saved = Stage().world.snapshot().to_bytes()
    loaded = 0
    for index in range(len(saved)):
        with pytest.raises(DecodeError):
            Snapshot.from_bytes(saved[:index])
        # A changed number may still make a valid world.
        flipped = saved[:index] + bytes([saved[index] ^ 0x81]) + saved[index + 1 :]
        with contextlib.suppress(DecodeError):
            world = World()
            world.restore(Snapshot.from_bytes(flipped))
            world.update()
            loaded += 1
    assert loaded < len(saved)


def test_an_argument_may_use_the_world_while_it_is_read():
    world, _, player = floor_and_player()

    class Treacherous:
        def __float__(self):
            world.remove(player)
            return 1.0

    with pytest.raises(StaleBodyError):
        world.slide(player, (Treacherous(), 0))
    assert len(world) == 1
