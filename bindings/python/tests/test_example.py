"""The example game, with no window."""

import os
import runpy

import pygame
import pytest
from common import CHECKOUT, SCENES
from pygame import K_DOWN, K_LEFT, K_RIGHT, K_SPACE, K_TAB

EXAMPLE = CHECKOUT / "bindings/python/example/platformer.py"


@pytest.fixture
def game():
    return runpy.run_path(str(EXAMPLE))["Game"](SCENES / "level.tmx")


def hold(game, keys, is_done):
    """Holds keys for a frame or more. The hero is never inside a wall meanwhile."""
    for _ in range(900):
        game.update(set(keys))
        assert game.world.is_clear(game.hero.walker.body)
        if is_done():
            return
    pytest.fail(f"stuck at {game.position}")


def run_to(game, x):
    side = 1 if x > game.position.x else -1
    key = K_RIGHT if side > 0 else K_LEFT
    hold(game, [key], lambda: (game.position.x - x) * side >= 0)


def land(game, *keys):
    hold(game, keys, lambda: game.hero.walker.is_on_floor)
    return game.position.y + 8


def jump(game, *keys):
    game.update({K_SPACE, *keys})
    return land(game, *keys)


def test_the_hero_jumps_up_through_a_ledge_and_drops_back(game):
    assert land(game) == 272
    run_to(game, 176)
    assert land(game) == 240, "on the hill"
    assert jump(game, K_LEFT) == 208, "on the ledge"
    run_to(game, 88)
    assert game.score == 1
    assert land(game, K_DOWN) == 272


def test_the_hero_pushes_a_crate_and_rides_a_lift(game):
    crate = game.crates[0].walker.body
    run_to(game, 300)
    assert game.world[crate].position.x > 300
    hold(game, [K_RIGHT], lambda: game.world[crate].position.x == 320)
    jump(game, K_RIGHT)
    run_to(game, 436)
    assert land(game) == 240

    hold(game, [], lambda: game.frame % 360 == 340)
    run_to(game, 470)
    assert land(game) == 240
    seat = game.position.x - game.world[game.lifts[0].id].position.x
    hold(game, [], lambda: game.frame % 360 == 180)
    assert game.position.x == pytest.approx(456 + 72 + seat, abs=0.01)


def test_the_program_plays_from_the_keyboard_until_it_is_closed(monkeypatch):
    script = {
        20: pygame.Event(pygame.KEYDOWN, key=K_RIGHT),
        120: pygame.Event(pygame.KEYDOWN, key=K_TAB),
        130: pygame.Event(pygame.KEYUP, key=K_RIGHT),
        140: pygame.Event(pygame.QUIT),
    }
    frames = []

    def flip():
        frames.append(pygame.display.get_surface().copy())
        if event := script.get(len(frames)):
            pygame.event.post(event)

    monkeypatch.setattr(pygame.display, "flip", flip)
    monkeypatch.setattr("sys.argv", [str(EXAMPLE)])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    pygame.quit()
    if folder := os.environ.get("HAIRLINE_PICTURES"):
        for number in (19, 115, 139):
            pygame.image.save(frames[number], f"{folder}/pygame-{number}.png")

    def hero_in(frame):
        pixels = pygame.mask.from_threshold(frame, "coral", (1, 1, 1))
        [box] = pixels.get_bounding_rects()
        return box

    assert len(frames) == 140
    assert hero_in(frames[19]).midbottom == (96, 384), "at rest below the spawn point"
    assert hero_in(frames[115]).bottom == 320, "on the hill"
    assert hero_in(frames[115]).centerx == pytest.approx(400, abs=1), "followed"
