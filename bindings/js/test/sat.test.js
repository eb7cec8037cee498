// The drop-in, against SAT.js itself.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Ours from "hairline2d/sat";
import Theirs from "sat";
import { runInNewContext } from "node:vm";
import { app, assertNear, inTools, node, writeInApp } from "./common.js";
import { Random } from "./replay/random.js";

const { Box, Circle, Polygon, Response, Vector } = Ours;

/** The shapes reach about 100 from their origins, and f32 has 7 digits. */
const ROUNDING = 1e-4;

test("SAT.js's own tests pass", () => {
  // They require the folder above them.
  writeInApp("their-tests/package.json", "{}");
  writeInApp(
    "their-tests/index.js",
    'module.exports = require("hairline2d/sat");',
  );
  const file = writeInApp(
    "their-tests/test/test.js",
    fs.readFileSync(inTools("sat/test/test.js")),
  );
  const { stats } = JSON.parse(
    node([inTools("mocha/bin/mocha.js"), "--reporter=json", file]),
  );
  assert.deepEqual([stats.passes, stats.failures], [12, 0]);
});

test("it has every name and method that SAT.js has", () => {
  assert.deepEqual(Object.keys(Ours).sort(), Object.keys(Theirs).sort());
  for (const name of ["Vector", "Circle", "Polygon", "Box", "Response"]) {
    for (const member of [
      ...Object.keys(Theirs[name].prototype),
      ...Object.keys(new Theirs[name]()),
    ]) {
      assert(member in new Ours[name](), `${name}.${member}`);
    }
  }
});

/** A function that makes the same random circle or convex polygon in either library. */
function anyShape(random, isRound, centre) {
  const { x, y } = random.point(45);
  const offset = random.point(10);
  const size = random.between(3, 50);
  const ring = random.ring(2 + random.below(8), size, size);
  const squash = random.between(0.2, 1);
  const angle = random.between(-7, 7);
  return (sat) => {
    const pos = new sat.Vector(centre + x, centre + y);
    const points = ring.map(
      (point) => new sat.Vector(point.x, point.y * squash),
    );
    const shape = isRound
      ? new sat.Circle(pos, size)
      : new sat.Polygon(pos, points).setAngle(angle);
    return shape.setOffset(new sat.Vector(offset.x, offset.y));
  };
}

function collide(sat, name, a, b, shift = { x: 0, y: 0 }) {
  const response = new sat.Response();
  const shapes = [a(sat), b(sat)];
  shapes[0].pos.sub(shift);
  const isHit = sat[name](...shapes, response);
  assert.equal(sat[name](...shapes), isHit);
  assert(!isHit || (response.a === shapes[0] && response.b === shapes[1]));
  return isHit ? response : null;
}

for (const [name, count] of [
  ["testPolygonPolygon", 100_000],
  ["testPolygonCircle", 20_000],
  ["testCirclePolygon", 20_000],
  ["testCircleCircle", 20_000],
]) {
  test(`${name} agrees with SAT.js on ${count} random pairs`, (context) => {
    const random = new Random(7);
    const seen = { hits: 0, inside: 0, touches: 0, ties: 0, worst: 0 };
    for (let index = 0; index < count; index++) {
      // Half are so far out that f32 could not tell tenths apart.
      const centre = index % 2 === 0 ? 0 : 3e6;
      const a = anyShape(random, name.startsWith("testCircle"), centre);
      const b = anyShape(random, name.endsWith("Circle"), centre);
      const [ours, theirs] = [Ours, Theirs].map((sat) =>
        collide(sat, name, a, b),
      );
      if (!ours || !theirs) {
        assertNear((ours ?? theirs)?.overlap ?? 0, 0, ROUNDING);
        seen.touches += Number(ours !== theirs);
        continue;
      }
      seen.hits++;
      seen.inside += Number(ours.aInB || ours.bInA);
      assertNear(ours.overlap, theirs.overlap, ROUNDING);
      assert.deepEqual([ours.aInB, ours.bInA], [theirs.aInB, theirs.bInA]);
      const difference = ours.overlapV.clone().sub(theirs.overlapV).len();
      if (difference > 10 * ROUNDING) {
        // Two pushes are as short, so SAT.js has to find that ours works too.
        assertNear(
          collide(Theirs, name, a, b, ours.overlapV)?.overlap ?? 0,
          0,
          ROUNDING,
        );
        seen.ties++;
      } else {
        seen.worst = Math.max(seen.worst, difference);
      }
    }
    context.diagnostic(JSON.stringify(seen));
    assert(seen.hits > count / 5 && seen.inside > count / 500);
    assert(seen.touches + seen.ties <= count / 10_000);
  });
}

test("upright boxes get SAT.js's very response, ties and all", () => {
  const random = new Random(3);
  let touches = 0;
  for (let index = 0; index < 20_000; index++) {
    const unit = index % 2 === 0 ? 1 : 0.1;
    const [a, b] = [0, 1].map(() => {
      const [x, y, w, h] = [6, 6, 5, 5].map((end) => unit * random.below(end));
      return (sat) =>
        new sat.Box(new sat.Vector(x, y), w + unit, h + unit).toPolygon();
    });
    const [ours, theirs] = [Ours, Theirs].map((sat) => {
      const { overlap, overlapN, aInB, bInA } =
        collide(sat, "testPolygonPolygon", a, b) ?? {};
      // At a bare touch SAT.js's direction may point either way. Adding zero turns -0 into 0.
      const direction = overlap > 0 && [overlapN.x + 0, overlapN.y + 0];
      return [overlap, direction, aInB, bInA];
    });
    assert.deepEqual(ours, theirs);
    touches += Number(ours[0] === 0);
  }
  assert(touches > 2000);
});

test("a box that is turned by quarters touches a wall exactly", () => {
  const wall = new Box(new Vector(3, -9), 5, 18).toPolygon();
  const box = new Box(new Vector(), 6, 6).toPolygon().translate(-3, -3);
  for (let quarters = -8; quarters <= 8; quarters++) {
    const response = new Response();
    assert(
      Ours.testPolygonPolygon(
        box.setAngle((quarters * Math.PI) / 2),
        wall,
        response,
      ),
    );
    assertNear(response.overlap, 0, 1e-12);
  }
});

test("a body that is pushed out of a floor ends where SAT.js puts it, and touches", () => {
  const random = new Random(4);
  for (let index = 0; index < 3000; index++) {
    const y = 80 + (1 + random.below(3000)) / 1000;
    const [ours, theirs] = [Ours, Theirs].map((sat) => {
      const floor = new sat.Box(new sat.V(0, 100), 800, 20).toPolygon();
      const pos = new sat.V(50.3, y);
      const [name, body] = [
        ["testPolygonPolygon", new sat.Box(pos, 16, 20).toPolygon()],
        [
          "testPolygonPolygon",
          new sat.Polygon(pos, [
            new sat.V(8, 0),
            new sat.V(16, 20),
            new sat.V(0, 20),
          ]),
        ],
        ["testCirclePolygon", new sat.Circle(pos, 20)],
      ][index % 3];
      const response = new sat.Response();
      sat[name](body, floor, response);
      body.pos.sub(response.overlapV);
      return [body.pos.y, sat[name](body, floor)];
    });
    assert.deepEqual(ours, [80, true]);
    assertNear(theirs[0], 80, 1e-12);
  }
});

/** Fails unless two values have the same fields, with numbers that are near. */
function assertAlike(ours, theirs) {
  if (typeof theirs === "number") {
    assertNear(ours, theirs, ROUNDING);
  } else if (typeof theirs !== "object" || theirs === null) {
    assert.equal(ours, theirs);
  } else {
    assert.equal(ours.length, theirs.length);
    Object.keys(theirs).forEach((key) => assertAlike(ours[key], theirs[key]));
  }
}

test("vectors, fields, bounds, points and single axes agree", () => {
  const random = new Random(5);
  for (let index = 0; index < 2000; index++) {
    const [p, q] = [random.point(50), random.point(50)];
    const makers = [false, false, true].map((isRound) =>
      anyShape(random, isRound, 0),
    );
    const results = [Ours, Theirs].map((sat) => {
      const [u, v] = [p, q].map(({ x, y }) => new sat.V(x, y));
      const unit = v.clone().normalize();
      const [polygon, other, circle] = makers.map((make) => make(sat));
      // A program may hold on to these, and see them change.
      const heldNormals = index % 2 === 0 && polygon.normals;
      polygon.rotate(p.x).translate(q.x, q.y);
      const response = new sat.Response();
      const { calcPoints } = polygon;
      const separates = sat.isSeparatingAxis(
        polygon.pos,
        other.pos,
        calcPoints,
        other.calcPoints,
        unit,
        response,
      );
      return [
        heldNormals,
        ["perp", "reverse", "normalize", "len", "len2"].map((name) =>
          u.clone()[name](),
        ),
        ["copy", "add", "sub", "dot", "project", "reflect"].map((name) =>
          u.clone()[name](v),
        ),
        ["projectN", "reflectN"].map((name) => u.clone()[name](unit)),
        [u.clone().rotate(q.x), u.clone().scale(q.x), u.clone().scale(q.x, 0)],
        [polygon, circle].map((shape) => [
          shape,
          shape.getAABB(),
          shape.getAABBAsBox(),
        ]),
        calcPoints.length > 2 && [
          polygon.getCentroid(),
          sat.pointInPolygon(u, other),
        ],
        [sat.pointInCircle(u, circle), separates, separates || response],
      ];
    });
    assertAlike(...results);
  }
});

const polygon = (x, y, ...points) =>
  new Polygon(
    new Vector(x, y),
    points.map((point) => new Vector(...point)),
  );
const square = (x, y, side) =>
  new Box(new Vector(x, y), side, side).toPolygon();

test("a concave polygon has its notch, in either winding", () => {
  const cup = [
    [0, 0],
    [2, 0],
    [2, 8],
    [8, 8],
    [8, 0],
    [10, 0],
    [10, 10],
    [0, 10],
  ];
  for (const points of [cup, cup.toReversed()]) {
    const shape = polygon(100, 0, ...points);
    assert(!Ours.testPolygonPolygon(square(104, 2, 2), shape));
    assert(!Ours.pointInPolygon(new Vector(105, 5), shape));
    const response = new Response();
    assert(
      Ours.testCirclePolygon(
        new Circle(new Vector(105, 7), 1.5),
        shape,
        response,
      ),
    );
    assert.deepEqual(
      [response.overlapV, response.aInB],
      [new Vector(0, 0.5), false],
    );
  }
});

test("fields that a program assigns take effect as they do in SAT.js", () => {
  const results = [Ours, Theirs].map((sat) => {
    const box = new sat.Box(new sat.V(0, 0), 10, 10).toPolygon();
    const ball = new sat.Circle(new sat.V(20, 5), 2);
    return [
      () => {},
      () => (ball.r = 11),
      () => (box.pos.x = -5),
      () => (ball.pos = { x: 10, y: 5 }),
      () => (ball.offset.x = 50),
      () => (box.points[1].x = box.points[2].x = 70),
      () => box.setPoints(box.points),
      () => (box.angle = Math.PI),
      () => box.setOffset(box.offset),
      () =>
        box.setPoints([new sat.V(0, 0), new sat.V(0, 0), new sat.V(-90, 0)]),
    ].map((change) => {
      change();
      return [sat.testPolygonCircle(box, ball), box.points.length];
    });
  });
  assert.deepEqual(results[0], results[1]);
  assert.equal(results[0].filter(([isHit]) => isHit).length, 5);
});

test("copies, subclasses and look-alikes collide too", () => {
  class Ship extends Polygon {}
  const original = polygon(0, 0, [0, 0], [10, 0], [10, 10], [0, 11]);
  assert(Ours.testPolygonPolygon(original, square(5, 5, 10)));
  for (const shape of [
    structuredClone(original),
    JSON.parse(JSON.stringify(original)),
    new Proxy(original, {}),
    new Ship(original.pos, original.points),
    new Theirs.Box(new Theirs.Vector(), 10, 10).toPolygon(),
  ]) {
    const response = new Response();
    assert(Ours.testPolygonPolygon(shape, square(7, 0, 10), response));
    assert.deepEqual(response.overlapV, new Vector(3, 0));
  }
});

test("shapes that SAT.js puts up with do not stop the program", () => {
  const wall = square(0, 0, 10);
  assert(!Ours.testPolygonPolygon(new Polygon(), wall));
  assert(
    !Ours.testPolygonPolygon(
      Object.assign(square(0, 0, 10), { pos: { x: NaN, y: 0 } }),
      wall,
    ),
  );
  assert(!Ours.testPolygonPolygon(square(0, 0, 10).setAngle(NaN), wall));
  assert(Ours.testPolygonPolygon(square(5, 5, 0), wall));
  assert(Ours.testPolygonCircle(wall, new Circle(new Vector(5, 5), -1)));
  const bowTie = polygon(0, 0, [0, 0], [10, 10], [10, 0], [0, 10]);
  assert(Ours.pointInPolygon(new Vector(5, 1), bowTie));
  assert.throws(() => Ours.testPolygonPolygon(wedge(0, 1e13), wall), {
    name: "ShapeError",
  });
  assert(Ours.testPolygonPolygon(wall, wall));
});

const wedge = (x, width) => polygon(x, 0, [0, 0], [width, 0], [width, 4]);

test("polygons stay right when the cache of their shapes is emptied", () => {
  const kept = polygon(0, 0, [0, 0], [4, 0], [0, 4]);
  for (let width = 4; width < 80_000; width++) {
    const response = new Response();
    assert(Ours.testPolygonPolygon(kept, wedge(0.5 - width, width), response));
    assertNear(response.overlap, 0.5);
  }
});

test("outlines that are too small for the cache's hash to tell apart are not mixed up", () => {
  const tiny = (...points) =>
    polygon(0, 0, ...points.map(([x, y]) => [x * 1e-6, y * 1e-6]));
  const point = new Vector(3e-6, 1e-6);
  assert(Ours.pointInPolygon(point, tiny([0, 0], [4, 0], [4, 4])));
  assert(!Ours.pointInPolygon(point, tiny([0, 0], [4, 4], [0, 4])));
});

test("a polygon's JSON has only its own fields, and it may be frozen", () => {
  const freeze = (value) => {
    Object.values(value)
      .filter((part) => typeof part === "object")
      .forEach(freeze);
    return Object.freeze(value);
  };
  const shape = freeze(wedge(0, 7));
  assert(Ours.testPolygonPolygon(shape, square(6, 0, 2)));
  assert.equal(shape.normals.length, 3);
  const fields = Object.keys(JSON.parse(JSON.stringify(shape)));
  assert.deepEqual(fields, ["pos", "angle", "offset", "points", "calcPoints"]);
});

test("its plain script makes a global, and needs little from its host", () => {
  const script = fs.readFileSync(
    `${app}/node_modules/hairline2d/dist/umd/SAT.js`,
    "utf8",
  );
  const use =
    "SAT.testPolygonCircle(new SAT.Box(new SAT.V(), 2, 2).toPolygon(), new SAT.Circle())";
  assert.equal(runInNewContext(`${script}; ${use}`, { atob }), true);
});
