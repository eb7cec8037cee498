// `main.rs` of the Rust replay, call for call.

import {
  Body,
  Facing,
  Filter,
  Pose,
  Response,
  Shape,
  ShapeError,
  Tile,
  TileGrid,
  TurnResponse,
  Walker,
  World,
} from "hairline2d";
import * as kinds from "./digest.js";
import { Random } from "./random.js";

const CROWD = 1000;

const opposite = ({ x, y }) => ({ x: -x, y: -y });

function shapes(random) {
  const ball = Shape.circle(0.6);
  const star = Shape.polygon(random.ring(10, 0.4, 1));
  const all = [
    Shape.compound([ball.at([0.5, 0]), star.at([-0.5, 0], 1)]),
    Shape.polygonWithHoles(random.ring(8, 0.9, 1.2), [
      random.ring(5, 0.5, 0.5),
    ]),
    Shape.polyline(random.ring(5, 0.5, 1)),
    star.scaled([-1, 0.7]).rounded(0.1),
    Shape.ellipse([1, 0.4], 0.002),
    Shape.regularPolygon(130, 0.8),
    Shape.rect(1, 1),
    ball,
  ];
  for (const count of [1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 14, 20]) {
    const hull = Shape.convexHull(random.ring(count, 0.6, 0.8));
    all.push(hull.rounded(random.between(0.05, 0.5)), hull);
  }
  return all;
}

function level() {
  const grid = new TileGrid([40, 4], [1, 1]);
  const slope = grid.addTile(
    Shape.polygon([
      [0, 1],
      [1, 0],
      [1, 1],
    ]),
  );
  const ledge = grid.addOneWayTile(
    Shape.rectFromCorners([0, 0], [1, 0.2]),
    Facing.MinusY,
  );
  const pattern = [slope, Tile.FULL, ledge, Tile.EMPTY];
  for (let x = 0; x < 40; x++) {
    grid.set([x, 3], Tile.FULL);
    grid.set([x, 2], pattern[x % pattern.length]);
  }
  return grid.toShape();
}

/** A cut that would lose a bare point or line is refused. */
function piecesOf(cut) {
  try {
    return cut();
  } catch (error) {
    if (error instanceof ShapeError) {
      return [];
    }
    throw error;
  }
}

class Game {
  world = new World();
  random = new Random(2026);
  digest = new kinds.Digest();
  ids = [];

  constructor(count) {
    const { world } = this;
    this.level = world.insert(Body.fixed(level()).at([-20, 0]));
    this.lift = world.insert(Body.kinematic(Shape.rect(4, 0.5)));
    const hero = world.insert(
      new Body(Shape.capsule([0, -0.3], [0, 0.3], 0.3)),
    );
    this.shapes = shapes(this.random);
    this.walker = new Walker(hero, [0, -1])
      .withStepHeight(0.3)
      .withCornerCorrection(0.2)
      .pushing();
    while (this.ids.length < count) {
      this.ids.push(world.insert(this.anyBody(1.3 * Math.sqrt(count))));
    }
  }

  anyBody(half) {
    const { random } = this;
    const shape = this.shapes[random.below(this.shapes.length)];
    const position = random.point(half);
    const pose =
      random.below(2) === 0
        ? new Pose(position, random.between(-4, 4))
        : [Math.floor(position.x), Math.floor(position.y)];
    switch (random.below(8)) {
      case 0:
        return Body.fixed(shape).at(pose);
      case 1:
        return new Body(shape).sensor().at(pose);
      default:
        return new Body(shape).withWeight(random.between(1, 3)).at(pose);
    }
  }

  frame() {
    const { world, random, digest } = this;
    const input = {
      actor: random.below(this.ids.length),
      probe: this.anyBody(8),
      delta: random.point(3),
      turn: random.between(-1, 1),
    };
    for (const other of world.within(input.probe.placed, 0.5).slice(0, 2)) {
      this.askPair(input, world.body(other).placed);
    }
    this.askWorld(input);

    const delta = [input.delta.x * 0.125, input.delta.y * 0.125];
    digest.add(
      kinds.pushed,
      world.push(this.lift, { delta, turn: input.turn * 0.125 }),
    );
    const stride = random.point(0.3);
    const walked = this.walker.step(world, [stride.x + 0.125, stride.y + 0.25]);
    digest.add(kinds.walked, walked);
    digest.add(kinds.vec2, walked.clip(input.delta));
    this.act(input);
    if (this.ids.length > CROWD) {
      this.stir();
      digest.add(kinds.separated, world.separateWith({ rounds: 1 }));
    }

    world.update();
    digest.add(kinds.list(kinds.contactPair), world.contacts());
    digest.add(kinds.list(kinds.event), world.events());
    digest.add(kinds.list(kinds.encounter), world.encounters());
  }

  askPair({ probe, delta, turn }, b) {
    const { digest } = this;
    const a = probe.placed;
    digest.add(kinds.relation, a.relation(b));
    digest.add(kinds.option(kinds.contact), a.contact(b));
    digest.add(kinds.pose, a.pushedOutOf(b));
    digest.add(kinds.list(kinds.contactPoint), a.manifold(b));
    digest.add(kinds.number, a.distance(b));
    digest.add(kinds.option(kinds.list(kinds.vec2)), a.closestPoints(b));
    digest.add(kinds.option(kinds.axis), a.separatingAxis(b));
    digest.add(kinds.option(kinds.hit), a.cast(delta, b));
    digest.add(
      kinds.option(kinds.impact),
      a.timeOfImpact({ delta, turn }, b, opposite(delta)),
    );
    digest.add(kinds.rect, b.bounds);
    digest.add(kinds.vec2, probe.shape.centroid);
    digest.add(kinds.flag, b.containsShape(a));
    if (turn > 0.875) {
      const cuts = [
        () => a.subtract(b),
        () => a.union(b),
        () => a.split(delta, b.pose.position),
      ];
      for (const piece of cuts.flatMap(piecesOf)) {
        digest.add(kinds.list(kinds.outline), piece.outlines());
      }
    }
  }

  askWorld({ probe, delta, turn }) {
    const { world, digest } = this;
    const shape = probe.placed;
    digest.add(
      kinds.option(kinds.bodyHit),
      world.raycast(delta, probe.position),
    );
    digest.add(kinds.list(kinds.bodyHit), world.castAll(shape, delta));
    digest.add(kinds.option(kinds.bodyHit), world.cast(shape, delta));
    digest.add(kinds.option(kinds.nearest), world.nearest(shape));
    digest.add(kinds.list(kinds.id), world.atPoint(delta));
    digest.add(
      kinds.list(kinds.id),
      world.inRect({ min: delta, max: opposite(delta) }),
    );
    digest.add(kinds.list(kinds.nearest), world.nearestK(shape, 3));
    digest.add(kinds.flag, world.fits(this.walker.body, shape));
    if (turn < -0.875) {
      const filter = Filter.ALL.heedingOneWay();
      const bounds = { x: -9, y: -9, width: 18, height: 18 };
      digest.add(
        kinds.list(kinds.bodyHit),
        world.sweepAll(shape, { delta, turn }, filter),
      );
      digest.add(
        kinds.option(kinds.pose),
        world.findRoom(shape, bounds, filter),
      );
      digest.add(
        kinds.list(kinds.vec2),
        world.visibility(probe.position, 5, filter),
      );
    }
  }

  act({ actor, probe, delta, turn }) {
    const { world, digest, ids } = this;
    const id = ids[actor];
    const other = ids[(actor + 1) % ids.length];
    const choice = this.random.below(40);
    if (choice < 6) {
      const moved = world.slide(id, delta);
      digest.add(kinds.moved, moved);
      digest.add(kinds.vec2, moved.clip(delta));
    } else if (choice < 10) {
      const moves = [
        [id, delta],
        [other, opposite(delta)],
      ];
      digest.add(
        kinds.list(kinds.moved),
        world.moveAll(moves, { cornerCorrection: 0.3 }),
      );
    } else if (choice < 14) {
      const moved = world.moveBy(id, delta, Response.Bounce);
      digest.add(kinds.moved, moved);
      digest.add(kinds.vec2, moved.reflect(delta));
    } else if (choice < 22) {
      digest.add(kinds.pushed, world.push(id, delta));
    } else if (choice < 25) {
      digest.add(kinds.turned, world.turn(id, turn, TurnResponse.PushClear));
    } else if (choice < 28) {
      world.setTile(
        this.level,
        [this.random.below(40), 1],
        turn > 0 ? Tile.FULL : Tile.EMPTY,
      );
    } else if (choice < 30) {
      world.setIgnored(id, this.lift, turn > 0);
    } else if (choice === 30 && ids.length < CROWD) {
      digest.add(kinds.separated, world.separate());
    } else if (choice === 31) {
      digest.add(kinds.separated, world.separateWith({ rounds: 3 }));
    } else if (choice === 32 || choice === 33) {
      world.attach(world.insert(probe), id, new Pose(delta, turn));
    } else {
      world.remove(id);
      ids[actor] = world.insert(probe);
    }
  }

  stir() {
    const poses = this.ids.map((id) => {
      const { pose } = this.world.body(id);
      const step = this.random.point(0.1);
      return [id, pose.withPosition([pose.x + step.x, pose.y + step.y])];
    });
    this.world.setPoses(poses);
  }
}

/** `betweenFrames` is given the number of each frame. */
export function replay(betweenFrames) {
  const digest = new kinds.Digest();
  for (const [bodies, frames] of [
    [40, 1500],
    [2600, 6],
  ]) {
    const game = new Game(bodies);
    for (let frame = 0; frame < frames; frame++) {
      betweenFrames?.(frame);
      game.frame();
    }
    digest.addWord(game.digest.hash);
    digest.addWord(game.world.stateHash());
  }
  return digest.hash;
}
