"""A platformer on a Tiled map, with slopes, ledges, lifts, crates and coins.

    python platformer.py [MAP]

Left and Right run, Space jumps, and Down drops through a ledge. Tab shows the hero's
shape and the contacts. Speeds are in pixels a frame.
"""

import math
import sys
from pathlib import Path

import pygame
from pygame import Vector2

from hairline2d import Body, BodyId, EventKind, Shape, Walker, World, draw_world
from hairline2d.levels import Loader

SCREEN_SIZE = (800, 480)
ZOOM = 2
FRAME_RATE = 60

UP = (0, -1)
GRAVITY = 0.3
RUN_SPEED = 2
JUMP_SPEED = 6
LIFT_PERIOD = 360

LOADER = Loader(
    solid="layer=Walls",
    one_way="class=ledge",
    sensor="class=coin",
    movable="class=crate",
    kinematic="class=lift",
)


class Actor:
    """Anything that walks and falls."""

    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self.velocity = Vector2()

    def walk(self, world: World, speed: float) -> None:
        self.velocity.x = speed
        self.velocity.y += GRAVITY
        walked = self.walker.step(world, self.velocity)
        self.velocity = Vector2(walked.clip(self.velocity))


class Lift:
    """Goes to and fro, as far as the map's properties say."""

    def __init__(self, id: BodyId, body: Body) -> None:
        properties = body.data.properties
        self.id = id
        self.start = body.position
        self.travel = Vector2([float(properties.get(f"travel_{k}", 0)) for k in "xy"])

    def move(self, world: World, frame: int) -> None:
        share = (1 - math.cos(math.tau * frame / LIFT_PERIOD)) / 2
        goal = self.start + self.travel * share
        world.push(self.id, goal - world[self.id].position)


def hero_image() -> pygame.Surface:
    image = pygame.Surface((12, 16), pygame.SRCALPHA)
    corners = {"border_top_left_radius": 5, "border_top_right_radius": 5}
    pygame.draw.rect(image, "coral", image.get_rect(), **corners)
    for x in (3, 7):
        image.fill("white", (x, 4, 2, 4))
    return image


class Game:
    def __init__(self, path: Path) -> None:
        scene = LOADER.load(path)
        for warning in scene.warnings:
            print(warning, file=sys.stderr)
        spawn = scene.marker("spawn")
        if spawn is None or scene.bounds is None:
            sys.exit(f"{path} has no point named spawn")
        self.bounds = pygame.FRect(scene.bounds)
        self.world, _ = scene.to_world()

        # Each body from a level carries its label.
        self.lifts: list[Lift] = []
        self.crates: list[Actor] = []
        self.coins: set[BodyId] = set()
        for id, body in self.world.bodies():
            match body.data.class_:
                case "lift":
                    self.lifts.append(Lift(id, body))
                case "crate":
                    self.crates.append(Actor(Walker(id, UP)))
                case "coin":
                    self.coins.add(id)

        image = hero_image()
        self.image = pygame.transform.scale_by(image, ZOOM)
        shape = Shape.from_sprite(image, origin=image.get_rect().center)
        body_id = self.world.insert(Body(shape).at(spawn.position))
        self.hero = Actor(Walker(body_id, UP, step_height=8, is_pushing=True))
        self.frame = 0
        self.score = 0

    @property
    def position(self) -> Vector2:
        return Vector2(self.world[self.hero.walker.body].position)

    def update(self, keys: set[int]) -> None:
        self.frame += 1
        # Platforms move first, so that they carry their riders.
        for lift in self.lifts:
            lift.move(self.world, self.frame)

        walker = self.hero.walker
        if pygame.K_SPACE in keys and walker.is_on_floor:
            self.hero.velocity.y = -JUMP_SPEED
        if pygame.K_DOWN in keys:
            walker.drop_through()
        direction = (pygame.K_RIGHT in keys) - (pygame.K_LEFT in keys)
        self.hero.walk(self.world, direction * RUN_SPEED)
        for crate in self.crates:
            crate.walk(self.world, 0)

        self.world.update()
        for event in self.world.events_of(walker.body):
            if event.kind is EventKind.BEGAN and event.b in self.coins:
                self.world.remove(event.b)
                self.score += 1

    def draw(self, screen: pygame.Surface, shows_shapes: bool) -> None:
        view = pygame.FRect((0, 0), Vector2(screen.get_size()) / ZOOM)
        view.center = self.position
        camera = Vector2(view.clamp(self.bounds).topleft)

        def color(id: BodyId, _body: Body) -> tuple[int, int, int, int] | None:
            is_hidden = id == self.hero.walker.body and not shows_shapes
            return (0, 0, 0, 0) if is_hidden else None

        screen.fill("#151a24")
        middle = (self.position - camera) * ZOOM
        screen.blit(self.image, self.image.get_rect(center=middle))
        draw_world(
            screen,
            self.world,
            camera=camera,
            scale=ZOOM,
            color=color,
            contacts=shows_shapes,
        )


def play(game: Game) -> None:
    """Runs until the window is closed."""
    screen = pygame.display.set_mode(SCREEN_SIZE)
    pygame.display.set_caption("Hairline platformer")
    font = pygame.font.Font(None, 28)
    clock = pygame.time.Clock()
    keys: set[int] = set()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN:
                keys.add(event.key)
            elif event.type == pygame.KEYUP:
                keys.discard(event.key)

        game.update(keys)
        game.draw(screen, pygame.K_TAB in keys)
        text = f"{game.score} of {len(game.coins)} coins"
        screen.blit(font.render(text, True, "white"), (44, 12))
        pygame.display.flip()
        clock.tick(FRAME_RATE)


def main() -> None:
    pygame.init()
    if len(sys.argv) > 1:
        path = Path(sys.argv[1])
    else:
        path = Path(__file__).resolve().parents[3] / "scenes/level.tmx"
    play(Game(path))


if __name__ == "__main__":
    main()
