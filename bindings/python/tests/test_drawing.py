"""Strokes, notebooks and pygame surfaces."""

import io
import math
from xml.etree import ElementTree

import pygame
import pytest
from common import BALL, BOX, SCENES, floor_and_player

from hairline2d import Body, Shape, Sketch, StrokeKind, TileGrid, World, draw_world
from hairline2d.levels import Loader

RING = Shape.polygon_with_holes(
    [(0, 0), (40, 0), (40, 20), (0, 20)], [[(10, 5), (30, 5), (30, 15), (10, 15)]]
)
BLUE = pygame.Color("#3f8cf2")


def test_a_sketch_draws_what_its_settings_ask_for():
    world, _, player = floor_and_player()
    ring = world.insert(Body(RING).at((0, 80)))
    world.update()

    def kinds(strokes):
        return {stroke.kind.name for stroke in strokes}

    plain = {"FILL", "OUTLINE"}
    assert kinds(Sketch().world(world)) == plain
    assert kinds(Sketch(parts=True).world(world)) == {*plain, "PART"}
    assert kinds(Sketch(bounds=True).shape(BOX.at((0, 0)))) == {*plain, "BOUNDS"}
    assert kinds(Sketch(contacts=True).world(world)) == {*plain, "CONTACT", "PUSH"}
    assert {s.body for s in Sketch(view=(30, 70, 5, 15)).world(world)} == {ring}
    push = Sketch().contact(world[player].placed, BOX.at((12, 80)))[-1]
    assert (push.kind, push.points[1] - push.points[0]) == (StrokeKind.PUSH, (-4, 0))
    coarse, fine = [Sketch(tolerance=t).shape(BALL.at((0, 0)))[0] for t in (1, 0.01)]
    assert len(coarse.points) < len(fine.points) / 5


def rendered(thing):
    """What a notebook shows, as another program draws it."""
    return pygame.image.load(io.BytesIO(thing._repr_svg_().encode()), "picture.svg")


@pytest.mark.parametrize("thing", [RING, RING.at((500, -70)), Body(RING)])
def test_a_shape_shows_as_svg_with_its_hole(thing):
    picture = rendered(thing)
    assert picture.get_size() == (216, 116)
    assert picture.get_at((108, 58)).a == 0
    assert picture.get_at((20, 58)).a == pytest.approx(0.35 * 255, abs=2)
    assert picture.get_at((108, 8)).a > 200


def test_a_world_shows_its_contacts_now_and_is_left_as_it_was():
    world, _, _ = floor_and_player()
    assert "#f0483e" not in world._repr_svg_()
    world.insert(Body(BALL).at((12, 80)))
    before = world.state_hash()
    assert "#f0483e" in world._repr_svg_()
    assert rendered(world).get_width() == 656
    assert world.state_hash() == before


def test_odd_things_give_valid_svg_or_leave_it_to_the_repr():
    grid = TileGrid.from_rows([[1, 0]], (8, 8))
    scene = Loader().load(SCENES / "demo.json")
    for thing in [Shape.circle(0), Shape.segment((0, 0), (9, 0)), grid, scene]:
        assert len(ElementTree.fromstring(thing._repr_svg_())) > 0
    crowd = World()
    for x in range(11_000):
        crowd.insert(Body(BOX).at((20 * x, 0)))
    for thing in [World(), BOX.at((math.nan, 0)), crowd]:
        assert thing._repr_svg_() is None


def drawn(world, **keywords):
    surface = pygame.Surface((100, 60))
    surface.fill("white")
    draw_world(surface, world, **keywords)
    return surface


def is_near(color, other):
    return all(abs(a - b) <= 2 for a, b in zip(color, other, strict=True))


def test_a_world_is_drawn_through_the_camera_over_what_is_there():
    world = World()
    world.insert(Body(RING).at((1000, 500)))
    surface = drawn(world, camera=pygame.Vector2(995, 495), scale=2)
    white = pygame.Color("white")
    assert surface.get_at((50, 10)) == BLUE
    assert surface.get_at((50, 30)) == surface.get_at((5, 5)) == white
    for x in range(12, 89):
        assert is_near(surface.get_at((x, 15)), white.lerp(BLUE, 0.35)), "with no seam"


def test_a_function_chooses_colours_and_a_body_may_go_meanwhile():
    world = World()
    world.insert(Body(BOX, data="red").at((20, 20)))
    world.insert(Body(BOX).at((50, 20)))
    doomed = world.insert(Body(BOX).at((80, 20)))

    def color(id, body):
        if doomed in world:
            del world[doomed]
        return body.data

    surface = drawn(world, color=color)
    expected = [pygame.Color("red"), BLUE, pygame.Color("white")]
    assert [surface.get_at((x, 12)) for x in (20, 50, 80)] == expected
    assert drawn(world, color=pygame.Color("green")).get_at((50, 12)) == (0, 255, 0)


@pytest.mark.parametrize("size", [1e5, 1e9, 1e12])
def test_a_body_far_larger_than_the_surface_is_drawn_in_its_place(size):
    world = World()
    world.insert(Body(Shape.polygon([(0, 30), (size, 30), (0, size)])))
    surface = drawn(world, camera=(-50, 0))
    white = pygame.Color("white")
    assert surface.get_at((70, 30)) == surface.get_at((50, 50)) == BLUE
    assert is_near(surface.get_at((70, 50)), white.lerp(BLUE, 0.35))
    assert surface.get_at((40, 50)) == surface.get_at((70, 20)) == white
