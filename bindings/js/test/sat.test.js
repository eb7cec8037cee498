// The drop-in, against SAT.js itself.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Ours from "hairline2d/sat";
import Theirs from "sat";
import { assertNear, inTools, node, writeInApp } from "./common.js";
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

test("boxes on whole numbers agree exactly, turned by quarters or not", () => {
  const random = new Random(3);
  const anyBox = () => {
    const [x, y, w, h, quarters] = [6, 6, 4, 4, 4].map((end) =>
      random.below(end),
    );
    return (sat) =>
      new sat.Box(new sat.Vector(x, y), w + 1, h + 1)
        .toPolygon()
        .setAngle((quarters * Math.PI) / 2);
  };
  let touches = 0;
  for (let index = 0; index < 5000; index++) {
    const [a, b] = [anyBox(), anyBox()];
    // Their bounds, rounded, are what the boxes are meant to be.
    const meant = (box) => (sat) => {
      const { pos, w, h } = box(sat).getAABBAsBox();
      const corner = new sat.Vector(Math.round(pos.x), Math.round(pos.y));
      return new sat.Box(corner, Math.round(w), Math.round(h)).toPolygon();
    };
    const ours = collide(Ours, "testPolygonPolygon", a, b);
    const theirs = collide(Theirs, "testPolygonPolygon", meant(a), meant(b));
    assert.equal(ours?.overlap, theirs?.overlap);
    touches += Number(ours?.overlap === 0);
  }
  assert(touches > 500);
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
  const original = square(0, 0, 10);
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
  assert.throws(() => Ours.testPolygonPolygon(square(0, 0, 1e13), wall), {
    name: "ShapeError",
  });
  assert(Ours.testPolygonPolygon(wall, wall));
});

test("polygons stay right when the cache of their shapes is emptied", () => {
  const kept = polygon(0, 0, [0, 0], [4, 0], [0, 4]);
  for (let side = 1; side < 60_000; side++) {
    const response = new Response();
    assert(
      Ours.testPolygonPolygon(kept, square(-side + 0.5, 0, side), response),
    );
    assertNear(response.overlap, 0.5);
  }
});
