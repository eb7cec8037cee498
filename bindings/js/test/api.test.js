// What the replay does not reach, against values that follow from the geometry.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  Body,
  Filter,
  Layers,
  Pose,
  Shape,
  Sketch,
  Tile,
  TileGrid,
  Walker,
  World,
} from "hairline2d";
import { gzippedSize } from "../bench/downloads.js";
import { app, assertNear } from "./common.js";

const box = Shape.rect(2, 2);

test("the main entry is under 400 KB gzipped, and does not hold the others", () => {
  const size = gzippedSize("hairline2d");
  assert(size > 100_000 && size < 400_000, `${size} bytes`);
  assert(gzippedSize("hairline2d/sat") < size / 2);
});

test("the package needs no other", () => {
  const installed = fs.readdirSync(`${app}/node_modules`);
  assert.deepEqual(
    installed.filter((name) => !name.startsWith(".")),
    ["hairline2d"],
  );
});

test("poses turn points, and last through JSON", () => {
  const pose = new Pose([10, 0], Math.PI / 2);
  assert.deepEqual({ ...pose }, { x: 10, y: 0, cos: 0, sin: 1 });
  assert.deepEqual(pose.toWorld([1, 2]), { x: 8, y: 1 });
  assert.deepEqual(pose.toLocal([8, 1]), { x: 1, y: 2 });
  assert.deepEqual(pose.direction, { x: 0, y: 1 });
  assert.deepEqual(pose.inverse().compose(pose), Pose.IDENTITY);
  assert.deepEqual(Pose.fromCosSin([10, 0], 0, 7), pose);
  assert.equal(pose.angle, Math.fround(Math.PI / 2));
  assert.deepEqual(box.at(JSON.parse(JSON.stringify(pose))).pose, pose);
  assert.deepEqual(
    [pose.isFinite, new Pose([0, 0], NaN).isFinite],
    [true, false],
  );
});

test("a point may be an array, a typed array or an object", () => {
  for (const point of [
    [3, 4],
    new Float32Array([3, 4]),
    { x: 3, y: 4, length: () => 5 },
  ]) {
    assert.deepEqual(box.at(point).bounds, {
      min: { x: 2, y: 3 },
      max: { x: 4, y: 5 },
    });
  }
});

test("touching is not overlapping", () => {
  const verdicts = (x) => {
    const [a, b] = [box.at([x, 0]), box.at([0, 0])];
    return [
      a.relation(b),
      a.intersects(b),
      a.overlaps(b),
      a.isWithin(b, 0.5),
      a.contact(b)?.relation,
    ];
  };
  assert.deepEqual(verdicts(3), ["apart", false, false, false, undefined]);
  assert.deepEqual(verdicts(2), ["touching", true, false, true, "touching"]);
  assert.deepEqual(verdicts(1.5), [
    "overlapping",
    true,
    true,
    true,
    "overlapping",
  ]);
  assert.deepEqual(box.at([-1.5, 0]).contact(box.at([0, 0])).push, {
    x: -0.5,
    y: 0,
  });
  assert.equal(box.at([NaN, 0]).contact(box.at([0, 0])), null);
});

test("shapes tell of themselves", () => {
  const pair = Shape.compound([
    box.at([0, 0]),
    Shape.segment([5, 0], [7, 0]).at([0, 1]),
  ]);
  assert.deepEqual([box.isConvex, pair.isConvex, pair.area], [true, false, 4]);
  assert.deepEqual(pair.bounds, { min: { x: -1, y: -1 }, max: { x: 7, y: 1 } });
  const { id, points, radius } = pair.parts()[1];
  assert.deepEqual(
    [id.member, points, radius],
    [
      1,
      [
        { x: 5, y: 1 },
        { x: 7, y: 1 },
      ],
      0,
    ],
  );
  assert.equal(pair.asGrid(), null);

  const placed = box.at([0, 0]);
  assert.deepEqual(
    [placed.contains([1, 1]), placed.contains([1.5, 0])],
    [true, false],
  );
  assert.equal(placed.raycast([-5, 0], [8, 0]).time, 0.5);
  assert.equal(placed.axes(box.at([5, 0])).length, 2);
  assert.deepEqual(
    placed.intersection(box.at([1, 1])).map((piece) => piece.area),
    [1],
  );
});

test("a grid keeps its cells and its palette, and a hit names its cell", () => {
  const grid = new TileGrid([3, 2], [8, 4]);
  const ledge = grid.addOneWayTile(
    Shape.rectFromCorners([0, 0], [8, 1]),
    "minusY",
  );
  grid.set([2, 0], ledge);
  grid.set({ x: 0, y: 1 }, Tile.FULL);
  assert.deepEqual(
    [grid.size, grid.cellSize],
    [
      { x: 3, y: 2 },
      { x: 8, y: 4 },
    ],
  );
  assert.deepEqual(grid.cells(), [
    [{ x: 2, y: 0 }, ledge],
    [{ x: 0, y: 1 }, Tile.FULL],
  ]);
  assert.deepEqual(
    [grid.get([2, 0]), grid.get([-2, 0]), grid.get([9, 9])],
    [ledge, 0, 0],
  );
  assert.deepEqual(
    [grid.cellAt([17, 5]), grid.cellAt([-1, 0])],
    [{ x: 2, y: 1 }, null],
  );
  const [{ tile, shape, solidSide }] = grid.palette();
  assert.deepEqual([tile, shape.area, solidSide], [ledge, 8, "minusY"]);
  assert.equal(grid.traceOutlines().length, 2);

  const world = new World();
  const level = world.insert(Body.fixed(grid.toShape()));
  assert.deepEqual(world.raycast([4, 0], [0, 9]).hit.part.cell, { x: 0, y: 1 });
  world.setTile(level, [0, 1], Tile.EMPTY);
  assert.equal(world.body(level).shape.asGrid().get([0, 1]), Tile.EMPTY);
  assert.equal(grid.get([0, 1]), Tile.FULL);
});

test("every setting of a body goes in, is changed and comes back", () => {
  const world = new World();
  const plain = Body.kinematic(box);
  const body = plain
    .at([1, 2], 3)
    .sensor()
    .resisting()
    .oneWay("plusX")
    .disabled()
    .withLayers(1 << 31)
    .withMask(Layers.single(2))
    .withTag(2 ** 53 - 1)
    .withWeight(2.5);
  const id = world.insert(body);
  assert.deepEqual(world.body(id), body);
  assert.deepEqual(
    [body.layers, body.mask, plain.isSensor],
    [2 ** 31, 4, false],
  );

  world.setKind(id, "movable");
  world.setPosition(id, [7, 8]);
  world.setAngle(id, Math.PI);
  world.setSensor(id, false);
  world.setOneWay(id, null);
  world.setEnabled(id, true);
  world.setLayers(id, 2);
  world.setMask(id, ~2);
  world.setTag(id, 5);
  world.setWeight(id, 4);
  const expected = new Body(box)
    .at([7, 8], Math.PI)
    .withLayers(2)
    .withMask(~2)
    .withTag(5)
    .withWeight(4);
  assert.deepEqual(world.bodies(), [[id, expected.resisting()]]);
  world.setResisting(id, false);
  world.setPose(id, [0, 0], 1);
  assert.deepEqual(world.remove(id), expected.at(new Pose([0, 0], 1)));
  assert.deepEqual([world.size, world.contains(id)], [0, false]);
});

test("a body gives back the very shape that it has now", () => {
  const world = new World();
  const ball = Shape.circle(1);
  const id = world.insert(new Body(box));
  const before = world.snapshot();
  assert.equal(world.body(id).shape, box);
  world.setShape(id, ball);
  assert.equal(world.body(id).shape, ball);
  world.restore(before);
  assert.equal(world.body(id).shape.area, 4);
  world.clear();
  assert.equal(world.size, 0);
});

function row() {
  const world = new World();
  const body = (x, tag) => new Body(box).at([x, 0]).withTag(tag);
  const hero = world.insert(body(0, 1));
  const coin = world.insert(body(5, 2).sensor());
  const door = world.insert(body(10, 3).withLayers(2).oneWay("plusX"));
  const wall = world.insert(body(15, 4));
  return { world, hero, coin, door, wall };
}

test("each condition of a filter leaves out its bodies", () => {
  const { world, hero, coin, door, wall } = row();
  const found = (filter) =>
    world.raycastAll([-5, 0], [30, 0], filter).map(({ body }) => body);
  assert.deepEqual(found(), [hero, coin, door, wall]);
  assert.deepEqual(found(Filter.ALL.solid()), [hero, door, wall]);
  assert.deepEqual(found(Filter.ALL.on(2)), [door]);
  assert.deepEqual(found(Filter.ALL.heedingOneWay()), [hero, coin, wall]);
  assert.deepEqual(found(Filter.ALL.except(new Set([coin, wall]))), [
    hero,
    door,
  ]);
  world.setIgnored(hero, wall, true);
  assert.deepEqual(found(Filter.ALL.metBy(hero)), [coin, door]);
  assert.deepEqual(
    [world.isIgnored(wall, hero), world.isIgnored(wall, door)],
    [true, false],
  );
});

test("a world says what is at a place", () => {
  const { world, hero, coin, wall } = row();
  const probe = box.at([2, 0]);
  assert.deepEqual(
    [world.overlapping(probe), world.intersecting(probe)],
    [[], [hero]],
  );
  assert.deepEqual(
    [world.castAny(probe, [0.5, 0]), world.castAny(probe, [2, 0])],
    [false, true],
  );
  assert.deepEqual(
    [world.raycastAny([0, 5], [9, 0]), world.raycastAny([2, 0], [9, 0])],
    [false, true],
  );
  assert.equal(world.raycast([20, 0], [-9, 0]).tag, 4);
  assert.deepEqual(world.inRect({ x: 3, y: 0, width: 2, height: 1 }), [coin]);
  assert.deepEqual(world.nearestClearPose(hero, [16, 0]).position, {
    x: 17,
    y: 0,
  });
  const tooSmall = { min: [0, 5], max: [1, 6] };
  assert.deepEqual(world.findRoomReport(probe, tooSmall), {
    pose: null,
    isCutShort: false,
  });
  const [eye, ...rim] = world.visibilityCone(
    new Pose([20, 0], Math.PI),
    50,
    0.1,
  );
  assert.deepEqual(
    [eye, new Set(rim.map(({ x }) => x))],
    [{ x: 20, y: 0 }, new Set([16])],
  );
  assert(world.isClear(hero));
  world.setPosition(wall, [1, 0]);
  assert(!world.isClear(hero));
});

test("moves take their options, and previews move nothing", () => {
  const { world, hero, coin, wall } = row();
  const past = { filter: Filter.ALL.except([wall]) };
  assert.equal(world.previewMove(hero, [13.5, 0], "bounce").position.x, 12.5);
  assert.equal(world.previewMoveWith(hero, [20, 0], past).position.x, 20);
  assert.deepEqual(
    world.moveWith(hero, [26, 1], { response: "stop" }).position,
    { x: 13, y: 0.5 },
  );
  assert.equal(world.turn(hero, 1, "stop").stoppedBy, wall);
  assert.equal(
    world.turnFiltered(hero, 1, "stop", Filter.ALL.on(2)).stoppedBy,
    null,
  );
  assert.deepEqual(world.pushWith(hero, [9, 0], past).shoved, []);

  world.update();
  const told = world
    .encountersOf(coin)
    .map(({ kind, moverTag, targetTag }) => [kind, moverTag, targetTag]);
  assert.deepEqual(told, [
    ["entered", 1, 2],
    ["exited", 1, 2],
  ]);
  assert.equal(world.hasDroppedEncounters, false);
});

test("a body's own lists have it first, and attachments follow it", () => {
  const { world, hero, coin, door } = row();
  world.setPosition(hero, [4, 0]);
  world.update();
  assert.deepEqual(world.pairs(), [
    { a: hero, b: coin, relation: "overlapping", isSensor: true },
  ]);
  const [{ a, contact }] = world.contactsOf(coin);
  assert.deepEqual([a, contact.push], [coin, { x: 1, y: 0 }]);
  const [{ kind, tagA, tagB }] = world.eventsOf(coin);
  assert.deepEqual([kind, tagA, tagB], ["began", 2, 1]);

  world.attach(door, hero, [0, 9]);
  assert.deepEqual(
    [world.ownerOf(door), world.body(door).position],
    [hero, { x: 4, y: 9 }],
  );
  world.detach(door);
  assert.equal(world.ownerOf(door), null);
});

test("a walker's settings are its own, and it drops through a ledge", () => {
  const world = new World();
  world.insert(Body.fixed(Shape.rect(20, 2)).at([0, 2]).oneWay("minusY"));
  const walker = new Walker(world.insert(new Body(box)), [0, -1]);
  const copy = walker
    .withMaxSlope(0.5)
    .withStepHeight(2)
    .withoutSnapping()
    .pushing();
  copy.upDirection = [1, 0];
  const settings = (it) => [
    it.stepHeight,
    it.isSnapping,
    it.isPushing,
    it.upDirection,
  ];
  assert.deepEqual(settings(copy), [2, false, true, { x: 1, y: 0 }]);
  assert.deepEqual(settings(walker), [0, true, false, { x: 0, y: -1 }]);
  assert.equal(copy.maxSlope, 0.5);
  assertNear(walker.maxSlope, (50 * Math.PI) / 180);

  assert(walker.step(world, [0, 1]).isOnFloor && walker.isOnFloor);
  assert(walker.clone().isOnFloor);
  assert(
    !walker.clone().stepFiltered(world, [0, 0], Filter.ALL.on(0)).isOnFloor,
  );
  walker.dropThrough();
  assert.equal(walker.step(world, [0, 5]).moved.position.y, 5);
});

test("a sketch has the strokes that were asked for", () => {
  const { world, hero } = row();
  const kinds = (strokes) =>
    [...new Set(strokes.map(({ kind }) => kind))].sort();
  const dart = Shape.polygon([
    [0, 0],
    [9, 1],
    [0, 2],
    [3, 1],
  ]).at([0, 0]);
  assert.deepEqual(kinds(new Sketch().shape(dart)), ["fill", "outline"]);
  assert.deepEqual(kinds(new Sketch({ parts: true }).shape(dart)), [
    "fill",
    "outline",
    "part",
  ]);
  assert.deepEqual(kinds(new Sketch({ bounds: true }).shape(dart)), [
    "bounds",
    "fill",
    "outline",
  ]);
  assert.deepEqual(
    kinds(new Sketch().contact(box.at([1, 0]), box.at([0, 0]))),
    ["contact", "push"],
  );
  const near = new Sketch({ view: { min: [-1, -1], max: [1, 1] } }).world(
    world,
  );
  assert.deepEqual(new Set(near.map(({ body }) => body)), new Set([hero]));
  const corners = (tolerance) =>
    new Sketch({ tolerance }).shape(Shape.circle(9).at([0, 0]))[0].points
      .length;
  assert(corners(1) < corners(0.01));
});

test("the short names take the options of the long ones", () => {
  const { world, hero, wall } = row();
  const filter = Filter.ALL.except([wall]);
  assert.equal(world.slide(hero, [15, 0], { filter }).position.x, 15);
  assert.equal(world.turn(hero, 1, "stop", filter).pose.angle, 1);
  assert.deepEqual(world.push(hero, [0.5, 0], { filter }).shoved, []);
  assert.equal(
    new Walker(hero, [0, -1]).step(world, [0, 0], filter).moved.position.x,
    15.5,
  );
  world.separate({ filter });
  assert(!world.isClear(hero));
  world.separate();
  assert(world.isClear(hero));
});
