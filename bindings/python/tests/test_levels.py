"""Levels and sprites."""

import io
import shutil
import zipfile

import numpy as np
import pygame
import pytest
from common import SCENES
from PIL import Image

from hairline2d import BodyKind, Facing, LoadError, Shape, World
from hairline2d.levels import Atlas, Loader, Tracer

LEVEL = SCENES / "level.tmx"


def test_selectors_give_roles_tags_and_layers_and_bodies_carry_their_labels():
    scene = Loader(
        solid=["layer=Walls"],
        sensor="class=coin",
        movable="class=crate",
        kinematic="class=lift",
        tags={"class=coin": 7},
        layers={"class=crate": 4},
    ).load(LEVEL)
    world, ids = scene.to_world()
    assert scene.warnings == []
    assert [world.data_of(id) for id in ids] == [e.label for e in scene.entries]

    def first(name):
        return world[ids[scene.index_of(name)]]

    assert (first("coin").is_sensor, first("coin").tag) == (True, 7)
    assert (first("crate").kind, first("crate").layers) == (BodyKind.MOVABLE, 4)
    assert first("lift").kind is BodyKind.KINEMATIC
    assert first("lift").data.properties == {"travel_x": "72"}
    assert scene.marker("SPAWN").position == (48, 256)
    assert scene.marker("exit") is None
    assert tuple(scene.bounds) == (0, 0, 960, 320)


def test_the_other_settings_reach_the_loader(tmp_path):
    def sides(**settings):
        scene = Loader(solid="layer=Walls", **settings).load(LEVEL)
        return {entry.body.solid_side for entry in scene.entries}

    assert sides(one_way="class=ledge") == {None, Facing.MINUS_Y}
    assert sides(one_way_facing={"class=ledge": Facing.PLUS_X}) == {None, Facing.PLUS_X}
    joined = Loader(joined_sensor="class=ledge").load(LEVEL)
    assert sum(entry.body.is_sensor for entry in joined.entries) == 4
    assert Loader(walkable="class=lift").load(LEVEL).index_of("outside") is not None
    tiles = Loader(solid="layer=Walls", tile_numbers=True).load(LEVEL).entries[0].tiles
    assert {label.properties["tile"] for label in tiles.values()} == set("0123")
    cellar = Loader(level="cellar").load(SCENES / "rooms.world")
    assert [level.name for level in cellar.levels] == ["cellar"]
    assert "unused" in [d.kind for d in Loader(world_depth=1).load(LEVEL).diagnostics]
    with pytest.raises(LoadError, match="lost"):
        Loader(project=tmp_path / "lost.tiled-project").load(LEVEL)


def test_a_scene_goes_into_a_world_and_out_again():
    scene = Loader(sensor="class=coin").load_bytes(LEVEL.read_bytes())
    world = World()
    west, east = scene.insert_into(world), scene.insert_into(world, (960, 0))
    del world[west.ids[-1]]
    west.remove_from(world)
    assert list(world) == east.ids
    assert world[east.ids[0]].position == east.offset == (960, 0)
    assert Loader().load_bytes(scene.to_json().encode()).entries == scene.entries


def test_files_come_from_a_function_and_its_own_exceptions_get_through(tmp_path):
    packed = tmp_path / "maps.zip"
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("rooms.world", "level.tmx", "cellar.tmx"):
            archive.write(SCENES / name, f"maps/{name}")

    read = zipfile.ZipFile(io.BytesIO(packed.read_bytes())).read
    scene = Loader().load_with("maps/rooms.world", read)
    assert scene.entries == Loader().load(SCENES / "rooms.world").entries
    with pytest.raises(LoadError, match=r"other\.tmx"):
        Loader().load_with("other.tmx", read)
    with pytest.raises(ZeroDivisionError):
        Loader().load_with("other.tmx", lambda path: 1 / 0)


def test_an_error_says_which_file_and_where(tmp_path):
    folder = shutil.copytree(SCENES, tmp_path / "niveaux à moi")
    (folder / "cellar.tmx").write_text("<map>\n  <layer></map>")
    with pytest.raises(LoadError) as caught:
        Loader().load(folder / "rooms.world")
    assert caught.value.file == folder / "cellar.tmx"
    assert caught.value.line_and_column[0] == 2


# A ring with a hole, and an island. It is wider than it is tall.
PIXELS = np.array(
    [[int(c) for c in row] for row in ["11100", "10100", "11100", "00001"]], np.uint8
)


def as_surface(pixels):
    surface = pygame.Surface(pixels.shape[::-1], pygame.SRCALPHA)
    pygame.surfarray.pixels_alpha(surface)[:] = pixels.T * 255
    return surface


def with_color_key(pixels, depth):
    surface = pygame.Surface(pixels.shape[::-1], depth=depth)
    surface.fill("magenta")
    for y, x in np.argwhere(pixels):
        surface.set_at((x, y), "white")
    surface.set_colorkey("magenta")
    return surface


def as_rgba(pixels):
    return np.dstack([np.full_like(pixels, 200)] * 3 + [pixels * 255])


IMAGES = {
    "surface": as_surface,
    "subsurface": lambda p: as_surface(np.pad(p, 2, constant_values=1)).subsurface(2, 2, 5, 4),
    **{f"key at {d} bits": lambda p, d=d: with_color_key(p, d) for d in (8, 16, 24, 32)},
    "mask": lambda pixels: pygame.mask.from_surface(as_surface(pixels)),
    "pillow": lambda pixels: Image.fromarray(as_rgba(pixels)),
    "pillow palette": lambda pixels: Image.fromarray(as_rgba(pixels)).quantize(),
    "rgba": as_rgba,
    "bytes": lambda pixels: np.asfortranarray(pixels * 255),
    "bools": lambda pixels: pixels.astype(bool),
    "floats": lambda pixels: pixels * 0.6,
}  # fmt: skip


@pytest.mark.parametrize("make", IMAGES.values(), ids=IMAGES)
def test_a_sprites_shape_covers_just_its_opaque_pixels(make):
    shape = Shape.from_sprite(make(PIXELS), origin=(2, 1), tracer=Tracer(tolerance=0))
    placed = shape.at((2, 1))
    for (y, x), pixel in np.ndenumerate(PIXELS):
        assert placed.contains((x + 0.5, y + 0.5)) == pixel


def test_a_tracer_has_a_threshold_and_a_limit_on_points():
    alpha = bytes([100, 200, 200, 200])
    assert Tracer(tolerance=0).trace_alpha(2, alpha).area == 3
    assert Tracer(tolerance=0, threshold=100).trace_alpha(2, alpha).area == 4
    [outline] = Tracer(tolerance=0, max_points=4).trace_alpha(2, alpha).outlines()
    assert len(outline.points) <= 4


def test_a_sheet_is_traced_by_a_grid_or_by_its_json():
    png = (SCENES / "knight.png").read_bytes()
    described = Atlas.from_json((SCENES / "knight.json").read_text("utf-8"))
    frames = Tracer().trace_sheet(png, described)
    by_grid = Tracer().trace_sheet(memoryview(png), Atlas.grid((24, 24)))
    assert [frame.shape for frame in frames] == [frame.shape for frame in by_grid]
    assert frames[0].hit_boxes
    loaded = pygame.image.load(SCENES / "knight.png")
    assert Shape.from_sprite(loaded) == Tracer().trace_png(png)
