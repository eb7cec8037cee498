// Reading levels and sprites, from the disk and from a server.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { World } from "hairline2d";
import { Atlas, Loader, LoadError, Tracer } from "hairline2d/levels";
import { app, inCheckout, writeInApp } from "./common.js";
import { serve } from "./server.js";

const LEVEL = inCheckout("scenes/level.tmx");
const example = (name) =>
  fs.readFileSync(`${app}/example/public/${name}`, "utf8");
const hashOf = (scene) => scene.toWorld()[0].stateHash();

test("each choice of a loader reaches the bodies that it selects", async () => {
  const scene = await new Loader()
    .solid("layer=Walls")
    .oneWay("class=ledge")
    .sensor("class=coin")
    .movable("class=crate")
    .kinematic("property=travel_x")
    .oneWayFacing("property=travel_y", "plusX")
    .withTag("class=coin", 7)
    .withLayers("class=crate", 1 << 31)
    .withTileNumbers()
    .load(LEVEL);
  const all = (name) =>
    scene.entries.filter(({ label }) => label.class === name);
  assert.deepEqual(
    all("coin").map(({ body }) => body.isSensor && body.tag),
    Array(14).fill(7),
  );
  assert.deepEqual(
    all("crate").map(({ body }) => [body.kind, body.layers]),
    Array(3).fill(["movable", 2 ** 31]),
  );
  const lifts = all("lift").map(({ body, label }) => [
    body.kind,
    body.solidSide,
    label.properties,
  ]);
  assert.deepEqual(lifts, [
    ["kinematic", null, { travel_x: "72" }],
    ["fixed", "plusX", { travel_y: "-168" }],
  ]);
  assert.deepEqual(scene.marker("SPAWN").position, { x: 48, y: 256 });
  assert.deepEqual([scene.marker("exit"), scene.indexOf("exit")], [null, null]);
  assert.deepEqual(scene.bounds, {
    min: { x: 0, y: 0 },
    max: { x: 960, y: 320 },
  });

  const [world, ids] = scene.toWorld();
  const { body, hit } = world.raycast([72, 180], [0, 100]);
  const walls = scene.entries[ids.indexOf(body)];
  const tile = walls.tiles.get(walls.body.shape.asGrid().get(hit.part.cell));
  assert.deepEqual(
    [hit.point.y, tile.class, tile.properties.tile],
    [208, "ledge", "2"],
  );
  assert.equal(
    world.body(ids[scene.indexOf("Crate")]).placed.bounds.min.x,
    288,
  );
});

test("ladders are joined, and all round a walkable area is solid", async () => {
  const ledges = await new Loader().joinedSensor("class=ledge").load(LEVEL);
  assert.equal(ledges.entries.filter(({ body }) => body.isSensor).length, 4);
  const inside = await new Loader().walkable("layer=Walls").load(LEVEL);
  const { placed } = inside.entries[inside.indexOf("outside")].body;
  // The first is in a wall of the map, and the second in its air.
  assert.deepEqual(
    [placed.contains([8, 8]), placed.contains([40, 40])],
    [false, true],
  );
});

test("a scene goes into a world at an offset, and comes out again", async () => {
  const scene = await new Loader()
    .level("cellar")
    .load(inCheckout("scenes/rooms.world"));
  assert.deepEqual(scene.levels, [
    {
      name: "cellar",
      bounds: { min: { x: 320, y: 320 }, max: { x: 512, y: 416 } },
    },
  ]);
  const world = new World();
  const instance = scene.insertInto(world, [10, 0]);
  assert.equal(
    world.body(instance.ids[0]).position.x,
    scene.entries[0].body.position.x + 10,
  );
  assert.throws(() => scene.insertInto(world, [NaN, 0]), {
    name: "WorldError",
  });
  assert.equal(world.size, scene.entries.length);
  instance.removeFrom(world);
  assert.equal(world.size, 0);
});

test("a path, a file URL, a server and a function give the same level", async (context) => {
  const folder = "maps/100% é #1";
  const file = writeInApp(
    `${folder}/level.tmx`,
    example("level.tmx").replace("blocks.tsx", "..\\a b.tsx"),
  );
  writeInApp("maps/a b.tsx", example("blocks.tsx"));
  const origin = await serve(context, app);
  const loader = new Loader().solid("layer=Walls");
  const scenes = await Promise.all([
    loader.load(file),
    loader.load(`${folder}/level.tmx`),
    loader.load(pathToFileURL(file)),
    loader.load(
      `${origin}/maps/${encodeURIComponent("100% é #1")}/level.tmx?v=2`,
    ),
    loader.loadWith("level.tmx", example),
  ]);
  assert.deepEqual(
    scenes.flatMap(({ warnings }) => warnings),
    [],
  );
  assert.equal(new Set(scenes.map(hashOf)).size, 1);
});

test("a file that needs no others loads at once, as text or bytes, or from a data URL", async () => {
  const bytes = fs.readFileSync(LEVEL);
  const utf16 = Buffer.from(
    `\uFEFF${bytes}`.replaceAll("\n", "\r\n"),
    "utf16le",
  );
  const expected = hashOf(await new Loader().load(LEVEL));
  for (const contents of [
    bytes,
    `${bytes}`,
    utf16,
    new Uint8Array(bytes).buffer,
  ]) {
    assert.equal(hashOf(new Loader().loadBytes(contents)), expected);
  }
  assert.equal(
    hashOf(
      await new Loader().load(
        `data:text/xml;base64,${bytes.toString("base64")}`,
      ),
    ),
    expected,
  );
});

test("the files of a large world are read once each, in a few waves", async () => {
  const maps = Array.from({ length: 40 }, (_, index) => ({
    fileName: `${index}/level.tmx`,
    x: 640 * index,
    y: 0,
  }));
  const asked = [];
  let waves = 0;
  let waiting = 0;
  const scene = await new Loader()
    .solid("layer=Walls")
    .loadWith("all.world", async (path) => {
      asked.push(path);
      waves += Number(waiting++ === 0);
      await null;
      waiting--;
      return path === "all.world"
        ? JSON.stringify({ type: "world", maps })
        : example(path.split("/")[1]);
    });
  assert.deepEqual(
    [scene.levels.length, asked.length, new Set(asked).size, waves],
    [40, 81, 81, 5],
  );
});

test("what cannot be read is named, and the loader goes on working", async (context) => {
  const loader = new Loader().solid("layer=Walls");
  const origin = await serve(context, app);
  await assert.rejects(loader.load("nowhere.tmx"), {
    name: "LoadError",
    message: /^nowhere.tmx: cannot read the file: ENOENT/,
  });
  await assert.rejects(loader.load(`${origin}/no.tmx`), {
    message: "/no.tmx: cannot read the file: the server answered 404",
  });
  await assert.rejects(loader.project("no.tiled-project").load(LEVEL), {
    message: /^no.tiled-project: cannot read/,
  });
  await assert.rejects(loader.load({ href: `${origin}/example/index.html` }), {
    message: /answered with a web page/,
  });
  await assert.rejects(
    loader.loadWith(`${origin}/a.tmx`, example),
    /use `load`/,
  );
  await assert.rejects(loader.load(5), TypeError);
  await assert.rejects(
    loader.loadWith("a", () => 5),
    { name: "LoadError", message: /what was read is 5/ },
  );
  assert.throws(
    () => loader.loadBytes(example("level.tmx")),
    /blocks.tsx.*only one file was given/,
  );
  assert.throws(() => loader.loadBytes('{\n"bodies": [}'), {
    name: "LoadError",
    message: /^<bytes>:2:/,
  });
  assert.throws(() => loader.loadBytes("[".repeat(100_000)), LoadError);
  assert.throws(() => loader.loadBytes("<a>".repeat(100_000)), LoadError);
  assert.throws(() => loader.sensor("colour=red"), LoadError);

  const { diagnostics } = await loader
    .sensor("class=gem")
    .worldDepth(1)
    .load(LEVEL);
  assert.deepEqual(
    diagnostics.map(({ kind, subjects }) => [kind, subjects]),
    [
      ["unused", ["class=gem"]],
      ["unused", []],
    ],
  );
});

test("an LDtk project is read, whole or at one depth", () => {
  const layer = {
    __identifier: "Collisions",
    __type: "IntGrid",
    __cWid: 2,
    __cHei: 1,
    __gridSize: 16,
    layerDefUid: 1,
    intGridCsv: [0, 1],
  };
  const levels = ["Cave", "Attic"].map((identifier, depth) => ({
    identifier,
    worldX: 100 * depth,
    worldY: 0,
    worldDepth: depth,
    pxWid: 32,
    pxHei: 16,
    layerInstances: [layer],
  }));
  const defs = {
    layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: "wall" }] }],
    tilesets: [],
  };
  const project = JSON.stringify({
    jsonVersion: "1.5.3",
    worldLayout: "Free",
    defs,
    levels,
  });
  const solidsOf = (loader) => {
    const [world] = loader.solid("value=wall").loadBytes(project).toWorld();
    return [8, 24, 108, 124].map((x) => world.atPoint([x, 8]).length);
  };
  assert.deepEqual(solidsOf(new Loader()), [0, 1, 0, 1]);
  assert.deepEqual(solidsOf(new Loader().worldDepth(1)), [0, 0, 0, 1]);
});

test("a scene's ignored pairs and its widest tags go into the world", () => {
  const body = (name, tag) =>
    `{ "name": "${name}", "shape": { "circle": 1 }, "tag": ${tag} }`;
  const bodies = `[${body("a", 1)}, ${body("b", 2n ** 60n)}]`;
  const scene = new Loader().loadBytes(
    `{ "version": 1, "bodies": ${bodies}, "ignore": [[0, 1]] }`,
  );
  const [world, [a, b]] = scene.toWorld();
  assert.deepEqual([world.isIgnored(a, b), world.body(b).tag], [true, 2 ** 60]);
});

test("sprites are traced, alone and from a sheet", () => {
  const alpha = new Uint8Array([0, 200, 200, 0, 200, 100]);
  const exact = { tolerance: 0 };
  assert.equal(new Tracer(exact).traceAlpha(3, alpha).area, 3);
  assert.equal(
    new Tracer({ ...exact, threshold: 50 }).traceAlpha(3, alpha).area,
    4,
  );

  const png = fs.readFileSync(inCheckout("scenes/knight.png"));
  const json = fs.readFileSync(inCheckout("scenes/knight.json"), "utf8");
  const frames = new Tracer(exact).traceSheet(png, Atlas.fromJson(json));
  const cells = new Tracer(exact).traceSheet(png, Atlas.grid([24, 24]));
  const areas = frames.map(({ shape }) => shape.area);
  assert.deepEqual(
    cells.map(({ name, size, shape }) => [name, size.x, shape.area]),
    areas.map((area, index) => [`${index}`, 24, area]),
  );
  assert.equal(
    new Tracer(exact).tracePng(png).area,
    areas[0] + areas[1] + areas[2],
  );
  const [slice] = JSON.parse(json).meta.slices;
  const { name, bounds } = frames[0].hitBoxes[0];
  assert.deepEqual([name, bounds.min.x], [slice.name, slice.keys[0].bounds.x]);
  const [{ shape }] = new Tracer({ maxPoints: 8 }).traceSheet(
    png,
    Atlas.spacedGrid([22, 22], 1, 2),
  );
  assert(shape.outlines().flatMap(({ points }) => points).length <= 8);

  assert.throws(() => new Tracer().tracePng(png.subarray(0, 60)), LoadError);
  assert.throws(() => new Tracer().traceAlpha(0, alpha), LoadError);
  assert.throws(
    () => new Tracer().traceSheet(png, Atlas.grid([0, 0])),
    LoadError,
  );
  assert.throws(() => Atlas.fromJson("{}"), LoadError);
});
