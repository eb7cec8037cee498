"""A long seeded game that uses every shape, query and move."""

import contextlib
import math
from dataclasses import dataclass

from hairline2d import (
    Body,
    Facing,
    Filter,
    Motion,
    Pose,
    Rect,
    Response,
    Shape,
    ShapeError,
    Tile,
    TileGrid,
    TurnResponse,
    Vec2,
    Walker,
    World,
)

from .digest import Digest
from .random import Random

CROWD = 1000


@dataclass
class Input:
    actor: int
    probe: Body
    delta: Vec2
    turn: float


def shapes(random):
    ball = Shape.circle(0.6)
    star = Shape.polygon(random.ring(10, 0.4, 1))
    shapes = [
        Shape.compound([ball.at((0.5, 0)), star.at((-0.5, 0), 1)]),
        Shape.polygon_with_holes(random.ring(8, 0.9, 1.2), [random.ring(5, 0.5, 0.5)]),
        Shape.polyline(random.ring(5, 0.5, 1)),
        star.scaled((-1, 0.7)).rounded(0.1),
        Shape.ellipse((1, 0.4), 0.002),
        Shape.regular_polygon(130, 0.8),
        Shape.rect(1, 1),
        ball,
    ]
    for count in [1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 14, 20]:
        hull = Shape.convex_hull(random.ring(count, 0.6, 0.8))
        shapes += [hull.rounded(random.between(0.05, 0.5)), hull]
    return shapes


def level():
    grid = TileGrid((40, 4), (1, 1))
    slope = grid.add_tile(Shape.polygon([(0, 1), (1, 0), (1, 1)]))
    ledge = Shape.rect_from_corners((0, 0), (1, 0.2))
    pattern = [slope, Tile.FULL, grid.add_one_way_tile(ledge, Facing.MINUS_Y), 0]
    for x in range(40):
        grid[x, 3] = Tile.FULL
        grid[x, 2] = pattern[x % len(pattern)]
    return grid.to_shape()


class Game:
    def __init__(self, count):
        self.world = World()
        self.level = self.world.insert(Body.fixed(level()).at((-20, 0)))
        self.lift = self.world.insert(Body.kinematic(Shape.rect(4, 0.5)))
        hero = self.world.insert(Body(Shape.capsule((0, -0.3), (0, 0.3), 0.3)))
        self.walker = Walker(
            hero, (0, -1), step_height=0.3, corner_correction=0.2, is_pushing=True
        )
        self.random = Random(2026)
        self.shapes = shapes(self.random)
        self.digest = Digest()
        half = 1.3 * math.sqrt(count)
        self.ids = [self.world.insert(self.any_body(half)) for _ in range(count)]

    def any_body(self, half):
        random = self.random
        shape = self.shapes[random.below(len(self.shapes))]
        position = random.point(half)
        if random.below(2) == 0:
            pose = Pose(position, random.between(-4, 4))
        else:
            pose = (position.x // 1, position.y // 1)
        match random.below(8):
            case 0:
                return Body.fixed(shape).at(pose)
            case 1:
                return Body(shape, is_sensor=True).at(pose)
            case _:
                return Body(shape, weight=random.between(1, 3)).at(pose)

    def frame(self):
        world, random, add = self.world, self.random, self.digest.add
        input = Input(
            actor=random.below(len(self.ids)),
            probe=self.any_body(8),
            delta=random.point(3),
            turn=random.between(-1, 1),
        )
        for other in world.within(input.probe.placed, 0.5)[:2]:
            self.ask_pair(input, world[other].placed)
        self.ask_world(input)

        add(world.push(self.lift, Motion(input.delta * 0.125, input.turn * 0.125)))
        walked = self.walker.step(world, random.point(0.3) + Vec2(0.125, 0.25))
        add(walked)
        add(walked.clip(input.delta))
        self.act(input)
        if len(self.ids) > CROWD:
            self.stir()
            add(world.separate(rounds=1))

        world.update()
        add(world.contacts())
        add(world.events())
        add(world.encounters())

    def ask_pair(self, input, b):
        delta, turn = input.delta, input.turn
        add, add_option = self.digest.add, self.digest.add_option
        a = input.probe.placed
        add(a.relation(b))
        add_option(a.contact(b))
        add(a.pushed_out_of(b))
        add(a.manifold(b))
        add(a.distance(b))
        add_option(a.closest_points(b))
        add_option(a.separating_axis(b))
        add_option(a.cast(delta, b))
        add_option(a.time_of_impact(Motion(delta, turn), b, -delta))
        add(b.bounds)
        add(input.probe.shape.centroid)
        add(b.contains_shape(a))
        if turn > 0.875:
            line = (delta, b.pose.position)
            for cut, arguments in [(a.subtract, [b]), (a.union, [b]), (a.split, line)]:
                with contextlib.suppress(ShapeError):
                    for piece in cut(*arguments):
                        add(piece.outlines())

    def ask_world(self, input):
        world, delta, turn = self.world, input.delta, input.turn
        add, add_option = self.digest.add, self.digest.add_option
        shape = input.probe.placed
        add_option(world.raycast(delta, input.probe.position))
        add(world.cast_all(shape, delta))
        add_option(world.cast(shape, delta))
        add_option(world.nearest(shape))
        add(world.at_point(delta))
        add(world.in_rect(Rect.from_corners(delta, -delta)))
        add(world.nearest_k(shape, 3))
        add(world.fits(self.walker.body, shape))
        if turn < -0.875:
            filter = Filter(heeding_one_way=True)
            add(world.sweep_all(shape, Motion(delta, turn), filter))
            add_option(world.find_room(shape, (-9, -9, 18, 18), filter))
            add(world.visibility(input.probe.position, 5, filter))

    def act(self, input):
        world, add, delta, turn = self.world, self.digest.add, input.delta, input.turn
        id = self.ids[input.actor]
        other = self.ids[(input.actor + 1) % len(self.ids)]
        choice = self.random.below(40)
        if choice < 6:
            moved = world.slide(id, delta)
            add(moved)
            add(moved.clip(delta))
        elif choice < 10:
            add(world.move_all([id, other], [delta, -delta], corner_correction=0.3))
        elif choice < 14:
            moved = world.move_by(id, delta, Response.BOUNCE)
            add(moved)
            add(moved.reflect(delta))
        elif choice < 22:
            add(world.push(id, delta))
        elif choice < 25:
            add(world.turn(id, turn, TurnResponse.PUSH_CLEAR))
        elif choice < 28:
            tile = Tile.FULL if turn > 0 else Tile.EMPTY
            world.set_tile(self.level, (self.random.below(40), 1), tile)
        elif choice < 30:
            world.set_ignored(id, self.lift, turn > 0)
        elif choice == 30 and len(self.ids) < CROWD:
            add(world.separate())
        elif choice == 31:
            add(world.separate(rounds=3))
        elif choice in (32, 33):
            world.attach(world.insert(input.probe), id, Pose(delta, turn))
        else:
            world.remove(id)
            self.ids[input.actor] = world.insert(input.probe)

    def stir(self):
        world = self.world
        positions = [world[id].position + self.random.point(0.1) for id in self.ids]
        world.set_poses(self.ids, positions)


def replay(between=lambda game, frame: game):
    """The hash. `between` may swap the game for a copy before each frame."""
    digest = Digest()
    for bodies, frames in [(40, 1500), (2600, 6)]:
        game = Game(bodies)
        for frame in range(frames):
            game = between(game, frame)
            game.frame()
        digest.add_word(game.digest.value)
        digest.add_word(game.world.state_hash())
    return digest.value
