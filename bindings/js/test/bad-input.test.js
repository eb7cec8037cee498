// Bad input throws a named error, and changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as hairline from "hairline2d";
import {
  Body,
  BodyId,
  Filter,
  Layers,
  Pose,
  Shape,
  Sketch,
  Snapshot,
  TileGrid,
  Walker,
  World,
} from "hairline2d";
import { DecodeError, ShapeError, WorldError } from "hairline2d";

const BOW_TIE = [
  [0, 0],
  [2, 2],
  [2, 0],
  [0, 2],
];
const TRIANGLE = [
  [0, 0],
  [9, 0],
  [0, 9],
];

function scene() {
  const world = new World();
  const box = Shape.rect(4, 4);
  const grid = new TileGrid([4, 4], [4, 4]);
  const level = world.insert(Body.fixed(grid.toShape()).at([50, 0]));
  const floor = world.insert(Body.fixed(Shape.rect(40, 4)).at([0, 10]));
  const hero = world.insert(new Body(box));
  const gone = world.insert(new Body(box));
  world.remove(gone);
  world.update();
  return { world, box, grid, level, floor, hero, gone };
}

test("the library's refusals come with its own words", () => {
  const { world, box, grid, hero, gone } = scene();
  const hash = world.stateHash();
  const stale =
    "body 1v0 is not in this world; it may have been removed (handle 3)";
  assert.equal(gone, 3);
  for (const [call, kind, message] of [
    [
      () => Shape.polygon(BOW_TIE),
      ShapeError,
      /the outline crosses itself .*\(1, 1\)/,
    ],
    [() => Shape.polygon([]), ShapeError, /the outline has no points/],
    [() => Shape.circle(-1), ShapeError, /radius .*-1/],
    [() => Shape.rect(NaN, 1), ShapeError, /width .*NaN/],
    [
      () => Shape.polygon(Array(100_001).fill([0, 0])),
      ShapeError,
      /100001 points/,
    ],
    [() => grid.set([4, 0], 1), ShapeError, /\[4, 0\]/],
    [() => world.slide(gone, [1, 0]), WorldError, stale],
    [() => world.setPosition(gone, [1, 0]), WorldError, stale],
    [
      () =>
        world.setPoses([
          [hero, [5, 5]],
          [gone, [0, 0]],
        ]),
      WorldError,
      stale,
    ],
    [
      () => world.setPose(hero, [0, 0], NaN),
      WorldError,
      "the angle is not finite",
    ],
    [
      () => world.setPose(hero, new Pose([0, 0], NaN)),
      WorldError,
      "the angle is not finite",
    ],
    [
      () => world.setPosition(hero, [1e39, 0]),
      WorldError,
      "the position (inf, 0) is not finite",
    ],
    [
      () => world.insert(new Body(box).withWeight(0)),
      WorldError,
      "the weight is 0, and has to be finite and above zero",
    ],
    [
      () => world.setTile(hero, [0, 0], 1),
      WorldError,
      "body 0v0 is not a tile grid (handle 1)",
    ],
    [
      () => new Walker(hero, [0, 0]).step(world, [0, 1]),
      WorldError,
      "the walker's up is (0, 0), which has no direction",
    ],
    [
      () => Snapshot.fromBytes(world.snapshot().toBytes().slice(0, -1)),
      DecodeError,
      /cut short/,
    ],
    [
      () => Walker.fromBytes(world.snapshot().toBytes()),
      DecodeError,
      /not saved by this type/,
    ],
  ]) {
    assert.throws(call, { name: kind.name, message }, String(call));
    assert.throws(call, kind);
  }
  assert.equal(world.stateHash(), hash);
  assert.deepEqual(world.slide(hero, [3, 30]).position, { x: 3, y: 6 });
});

test("a wrong type is named, with what was wanted", () => {
  const { world, box, grid, hero } = scene();
  for (const [call, message] of [
    [() => Shape.rect("3", 1), 'the width is "3", and has to be a number'],
    [
      () => world.slide(hero, [1]),
      "a point is an array of length 1, and has to be [x, y] or { x, y }",
    ],
    [
      () => world.slide(hero, { x: undefined, y: 1 }),
      "the x of a point is undefined, and has to be a number",
    ],
    [() => world.slide(hero, [1, 0], Filter.ALL), /has to be { filter }/],
    [() => new Shape([]), /make a shape with/],
    [
      () => JSON.stringify(world.snapshot()),
      /save a snapshot with its `toBytes`/,
    ],
    [
      () => world.slide(undefined, [1, 0]),
      "the body is undefined, and has to be a handle from `insert`",
    ],
    [
      () => box.at([0, 0]).contact(box),
      "the shape is an instance of Shape, and has to be a shape's `at(…)` or a body's `placed`",
    ],
    [
      () => Body.fixed(grid),
      "the shape is an instance of TileGrid, and has to be a Shape: call its `toShape`",
    ],
    [
      () => world.moveBy(hero, [1, 0], "slip"),
      'the response is "slip", and has to be one of "slide", "stop", "bounce"',
    ],
    [
      () => world.separateWith({ round: 1 }),
      'an option\'s name is "round", and has to be one of "filter", "rounds"',
    ],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
  assert.throws(() => grid.set([0.5, 0], 1), RangeError);
});

/** Each object with, for each of its methods, arguments that it accepts. */
function goodCalls({ world, box, grid, level, floor, hero }) {
  const point = [1, 2];
  const pose = new Pose(point, 1);
  const placed = box.at(pose);
  const filter = Filter.ALL.solid();
  const rect = { x: -20, y: -20, width: 40, height: 40 };
  const motion = { delta: point, turn: 0.5 };
  const options = { filter, response: "stop", cornerCorrection: 1 };
  const walker = new Walker(hero, [0, -1]);
  const each = (names, args) =>
    Object.fromEntries(names.split(" ").map((name) => [name, args]));
  return [
    [BodyId, { toBits: [hero], fromBits: [5n] }],
    [Layers, { single: [3] }],
    [
      Pose,
      { new: [point, 1], fromDegrees: [point, 9], fromCosSin: [point, 1, 1] },
    ],
    [
      pose,
      { ...each("withPosition toWorld toLocal", [point]), compose: [pose] },
    ],
    [
      Shape,
      {
        ...each("polygon convexHull polyline", [TRIANGLE]),
        ...each("rectFromCorners segment", [point, [3, 4]]),
        rect: [1, 2],
        circle: [1],
        ellipse: [point, 0.1],
        capsule: [point, point, 1],
        polygonWithHoles: [
          TRIANGLE,
          [
            [
              [1, 1],
              [2, 1],
              [1, 2],
            ],
          ],
        ],
        regularPolygon: [5, 1],
        compound: [[placed]],
      },
    ],
    [box, { at: [point, 1], rounded: [1], scaled: [point] }],
    [
      placed,
      {
        ...each(
          "relation overlaps intersects contact pushedOutOf manifold distance closestPoints",
          [placed],
        ),
        ...each(
          "containsShape separatingAxis axes subtract intersection union",
          [placed],
        ),
        ...each("raycast split", [point, [3, 4]]),
        isWithin: [placed, 1],
        contains: [point],
        cast: [point, placed],
        timeOfImpact: [motion, placed, point],
      },
    ],
    [TileGrid, { new: [point, point] }],
    [
      grid,
      {
        ...each("cellAt get", [point]),
        addTile: [box],
        addOneWayTile: [box, "minusY"],
        set: [point, 1],
      },
    ],
    [Body, each("new fixed kinematic", [box])],
    [
      new Body(box),
      {
        ...each("withLayers withMask withTag withWeight", [2]),
        at: [point, 1],
        oneWay: ["plusX"],
      },
    ],
    [filter, { on: [1], except: [[hero]], metBy: [hero] }],
    [Snapshot, { fromBytes: [world.snapshot().toBytes()] }],
    [Walker, { new: [hero, point], fromBytes: [walker.toBytes()] }],
    [
      walker,
      {
        ...each("withMaxSlope withStepHeight withCornerCorrection", [1]),
        step: [world, point],
        stepFiltered: [world, point, filter],
      },
    ],
    [walker.step(world, [0, 0]), { clip: [point] }],
    [
      new Sketch(),
      { world: [world], shape: [placed], contact: [placed, placed] },
    ],
    [world.previewMove(hero, [0, 20], "slide"), each("clip reflect", [point])],
    [
      world,
      {
        ...each(
          "remove contains body detach ownerOf attachmentsOf isClear contactsOf eventsOf encountersOf",
          [hero],
        ),
        ...each("setPosition slide", [hero, point]),
        ...each("setAngle setWeight setLayers setMask setTag", [hero, 2]),
        ...each("setSensor setResisting setEnabled", [hero, true]),
        ...each("raycast raycastAll raycastAny", [point, [0, 20], filter]),
        ...each("cast castAll castAny", [placed, point, filter]),
        ...each("overlapping intersecting nearest", [placed, filter]),
        ...each("within nearestK", [placed, 2, filter]),
        ...each("findRoom findRoomReport", [placed, rect, filter]),
        ...each("moveBy previewMove", [hero, point, "bounce"]),
        ...each("moveWith previewMoveWith pushWith", [hero, point, options]),
        insert: [new Body(box)],
        setPose: [hero, point, 1],
        setPoses: [[[hero, pose]]],
        setShape: [hero, box],
        setKind: [hero, "fixed"],
        setOneWay: [hero, "plusY"],
        setTile: [level, point, 1],
        setIgnored: [hero, floor, true],
        isIgnored: [hero, floor],
        attach: [hero, floor, pose],
        sweepAll: [placed, motion, filter],
        atPoint: [point, filter],
        inRect: [rect, filter],
        visibility: [[9, 0], 30, filter],
        visibilityCone: [pose, 30, 1, filter],
        fits: [hero, placed],
        nearestClearPose: [hero, pose],
        moveAll: [[[hero, point]], options],
        push: [hero, motion],
        turn: [hero, 1, "stop"],
        turnFiltered: [hero, 1, "pushClear", filter],
        separateWith: [{ filter, rounds: 2 }],
        restore: [world.snapshot()],
      },
    ],
  ];
}

function invoke(object, name, args) {
  return name === "new" ? new object(...args) : object[name](...args);
}

/** No argument of any call may be one of these. */
const NEVER_RIGHT = ["1", Symbol("s"), () => 1];

function junk() {
  const disposed = Shape.circle(1);
  disposed.dispose();
  const numbers = [NaN, Infinity, -1, 0, 0.5, 1e30, 2 ** 32, 2 ** 60, 1e300];
  const points = [
    [NaN, 0],
    [0, Infinity],
    [3e38, -3e38],
    [1],
    [1, 2, 3],
    ["1", "2"],
    { x: 1 },
  ];
  const objects = [
    {},
    [],
    [[]],
    [null],
    Array(2),
    new Uint8Array(20),
    Object.create(null),
  ];
  const own = [
    disposed,
    disposed.at([0, 0]),
    Shape.circle(1).at([NaN, 0]),
    new World(),
  ];
  return [
    ...NEVER_RIGHT,
    undefined,
    null,
    true,
    -1n,
    ...numbers,
    ...points,
    ...objects,
    ...own,
  ];
}

/** The value with each of its parts in turn, and then all of it, made `bad`. */
function* spoilt(value, bad) {
  if (Array.isArray(value) || value?.constructor === Object) {
    for (const key of Object.keys(value)) {
      for (const part of spoilt(value[key], bad)) {
        yield Object.assign(Array.isArray(value) ? [] : {}, value, {
          [key]: part,
        });
      }
    }
  }
  yield bad;
}

test("junk in any part of any argument is refused by name, or does no harm", () => {
  const parts = scene();
  const { world, hero } = parts;
  const start = world.snapshot();
  const hash = world.stateHash();
  const bad = junk();
  // The engine's own TypeErrors would not have these words.
  const ownWords = /, and has to be |has been disposed$/;
  let refusals = 0;

  function check(object, name, args, mustThrow) {
    world.restore(start);
    const call = () => `${name} ${inspect(args, { breakLength: Infinity })}`;
    try {
      invoke(object, name, args);
    } catch (error) {
      const isLibrarys = [ShapeError, WorldError, DecodeError].includes(
        error.constructor,
      );
      const isChecked =
        [TypeError, RangeError].includes(error.constructor) &&
        ownWords.test(error.message);
      if (!(isLibrarys || isChecked) || world.stateHash() !== hash) {
        assert.fail(`${call()} threw ${error.stack}`);
      }
      refusals++;
      return;
    }
    if (mustThrow) {
      assert.fail(`${call()} was accepted`);
    }
  }

  for (const [object, methods] of goodCalls(parts)) {
    for (const [name, args] of Object.entries(methods)) {
      world.restore(start);
      invoke(object, name, args);
      for (const place of args.keys()) {
        for (const value of bad) {
          for (const argument of spoilt(args[place], value)) {
            check(
              object,
              name,
              args.with(place, argument),
              NEVER_RIGHT.includes(value),
            );
          }
        }
      }
    }
  }
  assert(refusals > 10_000, `only ${refusals} refusals`);
  world.restore(start);
  assert.deepEqual(world.slide(hero, [3, 30]).position, { x: 3, y: 6 });
});

test("that test leaves out no method of the main classes that takes arguments", () => {
  const internal = /^(constructor|_\w+|begin\w*|describe)$/;
  const calls = goodCalls(scene());
  for (const [object, methods] of calls) {
    const builtIn = [Object.prototype, Function.prototype, null];
    for (
      let owner = object;
      !builtIn.includes(owner);
      owner = Object.getPrototypeOf(owner)
    ) {
      for (const [name, { value }] of Object.entries(
        Object.getOwnPropertyDescriptors(owner),
      )) {
        if (
          typeof value === "function" &&
          value.length > 0 &&
          !internal.test(name)
        ) {
          assert(name in methods, name);
        }
      }
    }
  }
  for (const [name, value] of Object.entries(hairline)) {
    if (/^class/.test(value.toString?.()) && !name.endsWith("Error")) {
      assert(
        calls.some(([object]) => object === value || object instanceof value),
        name,
      );
    }
  }
});

test("a getter or a generator may use the library while a call reads it", () => {
  const { world, floor, hero } = scene();
  const sprite = {
    get x() {
      return world.body(hero).position.x + Shape.rect(1, 3).area;
    },
    y: 0,
  };
  assert.deepEqual(world.raycast(sprite, [0, 20]).hit.point, { x: 3, y: 8 });

  function* poses() {
    for (const id of [hero, floor]) {
      yield [id, world.body(id).pose.compose([1, 1])];
    }
  }
  world.setPoses(poses());
  assert.deepEqual(world.body(floor).position, { x: 1, y: 11 });
});

test("one that disposes of the world in mid call gets an error", () => {
  const { world, hero } = scene();
  function* poses() {
    world.dispose();
    // It takes over the key that was freed.
    new World();
    yield [hero, [1, 1]];
  }
  assert.throws(() => world.setPoses(poses()), /this world has been disposed/);
});
