// The installed package in headless Chromium: with no bundler, in a worker and
// through Vite. Set CHROMIUM to a browser that is not on the PATH, and PICTURES to
// a folder to keep screenshots in.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { app, rustHash, samplesOf, writeInApp } from "./common.js";
import { serve } from "./server.js";

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const found = folders
    .map((folder) => path.join(folder, "chromium"))
    .find(fs.existsSync);
  assert(found, "put chromium on the PATH, or set CHROMIUM");
  return found;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? findChromium(),
});
after(() => browser.close());

/** A page that fails its test if it logs an error. */
async function newPage(context) {
  const page = await browser.newPage({
    viewport: { width: 1320, height: 640 },
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on(
    "console",
    (message) => message.type() === "error" && errors.push(message.text()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** What a page's script leaves in `outcome`. */
async function outcomeOf(context, url) {
  const page = await newPage(context);
  await page.goto(url);
  return (
    await page.waitForFunction(() => globalThis.outcome, null, {
      timeout: 120_000,
    })
  ).jsonValue();
}

const ICON = '<link rel="icon" href="data:,">';
const [IMPORT_MAP] = /<script type="importmap">.*?<\/script>/s.exec(
  samplesOf("docs/javascript.md", "html")[0],
);

const [FIRST_SAMPLE] = samplesOf("docs/javascript.md", "js");
const USES_EVERY_ENTRY = `${FIRST_SAMPLE}
  import SAT from "hairline2d/sat";
  import { Loader } from "hairline2d/levels";
  const scene = new Loader().loadBytes('{ "version": 1, "bodies": [{ "shape": { "circle": 2 } }] }');
  const square = new SAT.Box(new SAT.Vector(), 2, 2).toPolygon();
  export const outcome = [
    position,
    contact.depth.toFixed(2),
    scene.entries[0].body.placed.contains([2, 0]),
    SAT.testPolygonPolygon(square, square),
  ];`;
// The circle's centre is 6.63 from the nearest corner of the turned square.
const EXPECTED = [{ x: 70, y: 184 }, "1.37", true, true];

test("a plain page runs the sample, with the manual's import map", async (context) => {
  const script = `<script type="module">${USES_EVERY_ENTRY}; globalThis.outcome = outcome;</script>`;
  writeInApp("plain.html", `<!doctype html>${ICON}${IMPORT_MAP}${script}`);
  assert.deepEqual(
    await outcomeOf(context, `${await serve(context, app)}/plain.html`),
    EXPECTED,
  );
});

test("a plain worker runs it too", async (context) => {
  // A worker does not see its page's import map.
  const byPath = USES_EVERY_ENTRY.replace(
    /"hairline2d(.*?)"/g,
    '"/node_modules/hairline2d/dist$1/index.js"',
  );
  writeInApp("worker.js", `${byPath}; postMessage(outcome);`);
  const script =
    'new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (globalThis.outcome = data);';
  writeInApp("worker.html", `<!doctype html>${ICON}<script>${script}</script>`);
  assert.deepEqual(
    await outcomeOf(context, `${await serve(context, app)}/worker.html`),
    EXPECTED,
  );
});

test("the replay reaches the Rust hash in a browser", async (context) => {
  const script =
    'import { replay } from "./test/replay/game.js"; globalThis.outcome = `${replay()}`;';
  writeInApp(
    "replay.html",
    `<!doctype html>${ICON}${IMPORT_MAP}<script type="module">${script}</script>`,
  );
  assert.equal(
    await outcomeOf(context, `${await serve(context, app)}/replay.html`),
    `${rustHash()}`,
  );
});

/** Builds a folder with no settings, and gives the folder that was built. */
async function buildWithVite(root) {
  const warnings = [];
  const customLogger = {
    ...vite.createLogger("silent"),
    warn: (text) => warnings.push(text),
  };
  await vite.build({ root, configFile: false, customLogger, logLevel: "warn" });
  // The module alone is larger than the chunks that Vite likes.
  assert.deepEqual(
    warnings.filter((text) => !text.includes("chunks are larger")),
    [],
  );
  return path.join(root, "dist");
}

test("Vite builds and serves the sample with no settings, in a page and a worker", async (context) => {
  const root = path.join(app, "with-vite");
  writeInApp("with-vite/sample.js", USES_EVERY_ENTRY);
  writeInApp(
    "with-vite/worker.js",
    'import { outcome } from "./sample.js"; postMessage(outcome);',
  );
  writeInApp(
    "with-vite/index.html",
    `<!doctype html>${ICON}<script type="module" src="./main.js"></script>`,
  );
  writeInApp(
    "with-vite/main.js",
    `import { outcome } from "./sample.js";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (globalThis.outcome = [outcome, data]);`,
  );
  const built = await serve(context, await buildWithVite(root));
  assert.deepEqual(await outcomeOf(context, `${built}/index.html`), [
    EXPECTED,
    EXPECTED,
  ]);

  const server = await vite.createServer({
    root,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  try {
    await server.listen();
    assert.deepEqual(await outcomeOf(context, server.resolvedUrls.local[0]), [
      EXPECTED,
      EXPECTED,
    ]);
  } finally {
    await server.close();
  }
});

async function keepPicture(page, name) {
  if (process.env.PICTURES) {
    await page.screenshot({
      path: path.join(process.env.PICTURES, `${name}.png`),
    });
  }
}

/** The red, green, blue and alpha of the canvas at each point. */
function colorsAt(page, points) {
  return page.evaluate((wanted) => {
    const context = document.querySelector("canvas").getContext("2d");
    return wanted.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data]);
  }, points);
}

test("a world is drawn under the canvas's transform, with no seams", async (context) => {
  const script = `import { Body, drawWorld, Shape, World } from "hairline2d";
    const world = new World();
    const frame = [[-4, -4], [4, -4], [4, 4], [-4, 4]];
    const ring = Shape.polygonWithHoles(frame, [frame.map(([x, y]) => [x / 2, y / 2])]);
    world.insert(new Body(ring).withTag(1));
    world.insert(Body.fixed(ring.scaled([-0.5, 0.5]).rounded(0.4)).at([11, 0], 0.5));
    world.insert(new Body(Shape.circle(2)).at([14, 2]).sensor());
    world.insert(Body.kinematic(Shape.polyline([[18, -3], [20, 3], [22, -3]])));
    world.update();
    const context = document.querySelector("canvas").getContext("2d");
    context.setTransform(30, 0, 0, -30, 150, 150);
    drawWorld(context, world, { contacts: true, color: (id, body) => (body.tag ? "#f0f" : undefined) });
    globalThis.outcome = [context.lineWidth, context.globalAlpha];`;
  const canvas = '<canvas width="900" height="300"></canvas>';
  writeInApp(
    "draw.html",
    `<!doctype html>${ICON}${IMPORT_MAP}${canvas}<script type="module">${script}</script>`,
  );
  const page = await newPage(context);
  await page.goto(`${await serve(context, app)}/draw.html`);
  await keepPicture(page, "drawn");
  assert.deepEqual(await page.evaluate(() => globalThis.outcome), [1, 1]);

  // This line runs the length of one side of the ring, across its parts.
  const side = Array.from({ length: 220 }, (_, index) => [40 + index, 60]);
  const [hole, outline, ...inside] = await colorsAt(page, [
    [150, 150],
    [150, 30],
    ...side,
  ]);
  assert.equal(hole[3], 0);
  assert(outline[3] > 150);
  for (const [red, green, , alpha] of inside) {
    assert(
      red === 255 && green === 0 && Math.abs(alpha - 0.35 * 255) < 3,
      `${[red, green, alpha]}`,
    );
  }
});

test("the example game can be won, and lost, with the keyboard", async (context) => {
  const origin = await serve(
    context,
    await buildWithVite(path.join(app, "example")),
  );
  const page = await newPage(context);
  // The test hands out the frames, so a slow machine plays the same game.
  await page.addInitScript(() => {
    let now = 0;
    let next;
    performance.now = () => now;
    globalThis.requestAnimationFrame = (callback) => (next = callback);
    globalThis.runFrames = (count) => {
      for (let frame = 0; frame < count; frame++) {
        next((now += 16.667));
      }
    };
  });
  await page.goto(`${origin}/index.html`);
  const status = page.getByRole("status");
  const waitForStart = async () => {
    while ((await status.textContent()) === "Loading") {
      await page.waitForTimeout(50);
    }
  };

  async function hold(frames, ...keys) {
    for (const key of keys) {
      await page.keyboard.down(key);
    }
    await page.evaluate((count) => globalThis.runFrames(count), frames);
    for (const key of keys) {
      await page.keyboard.up(key);
    }
  }
  const run = (frames) => hold(frames, "ArrowRight");
  async function leap(frames) {
    await hold(6, "ArrowRight", "Space");
    await run(frames - 6);
  }

  await waitForStart();
  await keepPicture(page, "game-start");
  assert.equal(await status.textContent(), "0 of 5 coins. Falls: 0.");
  const coin = [512, 256];
  assert((await colorsAt(page, [coin]))[0][3] > 0);

  // Over the crate and the hill, and up two ledges.
  await hold(20);
  await run(12);
  await leap(76);
  await leap(36);
  await hold(10);
  await run(40);
  await hold(20);
  assert.equal(await status.textContent(), "3 of 5 coins. Falls: 0.");
  assert.equal((await colorsAt(page, [coin]))[0][3], 0);

  // Over the pit, on to the lift once it is down, and off at the top.
  await run(5);
  await leap(43);
  await hold(85);
  await run(14);
  await hold(90);
  await keepPicture(page, "game-lift");
  await hold(90);
  await run(70);
  await keepPicture(page, "game-won");
  assert.equal(await status.textContent(), "You win! 5 of 5 coins. Falls: 0.");

  // With no jump, the hero pushes the crate over the hill and follows it into the pit.
  await page.reload();
  await waitForStart();
  await run(260);
  assert.match(await status.textContent(), /Falls: 1/);
});
