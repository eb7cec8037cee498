// The same bits as Rust.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { BodyId, Snapshot, Walker, World } from "hairline2d";
import { inCheckout, rustHash } from "./common.js";
import { evictAll } from "./evict.js";
import { replay } from "./replay/game.js";

test("the replay reaches the Rust hash", () => {
  assert.equal(replay(), rustHash());
});

test("it still does when its shapes are evicted on the way", () => {
  const hash = replay((frame) => {
    if (frame % 500 === 5) {
      evictAll();
    }
  });
  assert.equal(hash, rustHash());
});

test("a snapshot and a walker that Rust saved load, and save as the same bytes", () => {
  const saved = (name) =>
    fs.readFileSync(inCheckout(`crates/hairline/tests/cases/${name}`));
  const world = new World();
  world.restore(Snapshot.fromBytes(saved("snapshot-v3.bytes")));
  const rider = Walker.fromBytes(saved("walker-v3.bytes"));

  assert.equal(rider.cornerCorrection, 2.5);
  const [[, offset]] = world.attachmentsOf(rider.body);
  assert.deepEqual(offset.position, { x: 6, y: 1 });
  assert(saved("snapshot-v3.bytes").equals(world.snapshot().toBytes()));
  assert(saved("walker-v3.bytes").equals(rider.toBytes()));
});

test("every handle has a whole number of its own, however old its slot", () => {
  const numbers = new Set();
  for (const index of [
    0n,
    1n,
    2n ** 26n - 1n,
    2n ** 31n,
    2n ** 31n + 2n ** 26n - 1n,
  ]) {
    for (const generation of [
      0n,
      1n,
      2n ** 26n - 1n,
      2n ** 26n,
      2n ** 26n + 1n,
      2n ** 32n - 1n,
    ]) {
      const bits = (index << 32n) | generation;
      const id = BodyId.fromBits(bits);
      assert(Number.isInteger(id) && id > 0);
      assert.equal(BodyId.toBits(JSON.parse(JSON.stringify(id))), bits);
      numbers.add(id);
    }
  }
  assert.equal(numbers.size, 30);
});
