// Nobody has to free anything, and whoever wants to can.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Body, Shape, Tile, TileGrid, Walker, World } from "hairline2d";
import { node } from "./common.js";
import { evictAll, isEvicted } from "./evict.js";

/** A million shapes that were never freed would take 800 MiB. */
const MAX_WASM_MEBIBYTES = 128;
/** That is less than a task allocates before it evicts anything. */
const MAX_WHEN_DISPOSING = 16;

for (const [what, how] of [
  ["shapes", "in one loop"],
  ["shapes", "in frames"],
  ["shapes", "disposing"],
  ["snapshots", "in one loop"],
  ["snapshots", "in frames"],
  ["snapshots", "disposing"],
  ["dropIn", "in one loop"],
]) {
  test(`memory stays level: ${what}, ${how}`, (context) => {
    const samples = JSON.parse(node(["test/churn.js", what, how]));
    const [middle, last] = [samples[4], samples[9]];
    const text = [middle, last].map(
      ({ wasm, rss }) => `${wasm.toFixed()} of ${rss.toFixed()} MiB`,
    );
    context.diagnostic(`WebAssembly has ${text.join(" half way, and then ")}`);
    assert(
      last.wasm <
        (how === "disposing" ? MAX_WHEN_DISPOSING : MAX_WASM_MEBIBYTES),
    );
    // The collector's own rhythm moves these by tens of megabytes.
    assert(last.wasm - middle.wasm < 32);
    assert(last.rss - middle.rss < 80);
  });
}

test("what was kept through a long loop is as it was, and can still be disposed", () => {
  const star = Shape.polygon([
    [0, 0],
    [9, 1],
    [0, 2],
    [3, 1],
  ]).rounded(0.5);
  const grid = new TileGrid([4, 4], [8, 8]);
  grid.set([1, 2], grid.addOneWayTile(star, "minusY"));
  const world = new World();
  const id = world.insert(new Body(star).at([1, 2], 3));
  const walker = new Walker(id, [0, -1]).withStepHeight(NaN);
  const snapshot = world.snapshot();
  const placed = star.at([0, 0]);
  const unused = Shape.circle(1);
  const state = () => [
    star.outlines(),
    placed.contact(world.body(id).placed),
    grid.cells(),
    grid.palette()[0].solidSide,
    world.stateHash(),
    snapshot.toBytes(),
    walker.toBytes(),
  ];

  const before = state();
  evictAll();
  assert([star, walker, unused].every(isEvicted));
  assert.deepEqual(state(), before);
  unused.dispose();
  assert.throws(() => unused.area, /this shape has been disposed/);
});

test("a snapshot is evicted only if its bytes would not repeat a large level", () => {
  const world = new World();
  const ball = Shape.circle(1);
  for (let x = 0; x < 50; x++) {
    world.insert(new Body(ball).at([3 * x, 0]));
  }
  const small = world.snapshot();
  const bytes = small.toBytes();
  for (let x = 0; x < 2000; x++) {
    world.insert(Body.fixed(ball).at([x, 9]));
  }
  world.update();
  const large = world.snapshot();
  evictAll();
  assert.deepEqual([small, large, world].map(isEvicted), [true, false, false]);
  assert.deepEqual(small.toBytes(), bytes);
});

test("a shape that is evicted while its call is being put together is reloaded", () => {
  const ball = Shape.circle(1);
  const factors = {
    get x() {
      evictAll();
      return 2;
    },
    y: 2,
  };
  assert.deepEqual(ball.scaled(factors).bounds.max, { x: 2, y: 2 });
});

test("a disposed object throws, and what was made from it goes on", () => {
  const shape = Shape.rect(2, 2);
  const grid = new TileGrid([1, 1], [1, 1]);
  grid.set([0, 0], Tile.FULL);
  const level = grid.toShape();
  const world = new World();
  const id = world.insert(new Body(shape));
  const walker = new Walker(id, [0, -1]);
  const snapshot = world.snapshot();
  const placed = shape.at([0, 0]);

  for (const object of [shape, grid, walker, snapshot]) {
    object[Symbol.dispose]();
    object.dispose();
  }
  // These take over the keys that were freed.
  const others = [1, 2, 3, 4].map((radius) => Shape.circle(radius));
  assert.throws(
    () => placed.overlaps(others[0].at([0, 0])),
    /this shape has been disposed/,
  );
  assert.throws(() => grid.size, /this tile grid has been disposed/);
  assert.throws(
    () => walker.step(world, [0, 1]),
    /this walker has been disposed/,
  );
  assert.throws(
    () => world.restore(snapshot),
    /this snapshot has been disposed/,
  );
  assert.equal(world.body(id).shape.area, 4);
  assert.equal(level.area, 1);

  world.dispose();
  assert.throws(
    () => world.setPosition(id, [0, 0]),
    /this world has been disposed/,
  );
});

test("a collection frees nothing that is held", () => {
  const script = `
    import assert from "node:assert/strict";
    import { Shape } from "hairline2d";
    const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
    const kept = [];
    for (let round = 0; round < 6; round++) {
      const made = Array.from({ length: 300 }, (_, index) => Shape.rect(index, round));
      kept.push(made[7].at([0, 0]));
      await pause();
      made[8].dispose();
      kept.push(Shape.rect(7, round).at([0, 0]));
      made.length = 0;
      gc();
      await pause();
    }
    const areas = kept.map(({ shape }) => shape.area / 7);
    assert.deepEqual(areas, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);`;
  node(["--expose-gc", "--input-type=module", "-e", script]);
});
