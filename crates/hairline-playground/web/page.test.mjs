// Drives the web playground with mouse, keys and fingers.
//
// Arguments: the web folder, Chromium, and the window's picture of Rectangles.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const [folder, executablePath, windowPicture] = process.argv.slice(2);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};
const WINDOW = { width: 1000, height: 700 };
const PHONE = { width: 375, height: 667 };

const server = http.createServer((request, response) => {
  const name = path.basename(request.url) || "index.html";
  response.writeHead(200, { "content-type": TYPES[path.extname(name)] });
  response.end(fs.readFileSync(path.join(folder, name)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A page, with the state that the playground last logged. */
class Visit {
  state = "";
  errors = [];
  picture = Buffer.alloc(0);

  static async open(context, viewport, deviceScaleFactor = 1) {
    const visit = new Visit();
    const options = { viewport, deviceScaleFactor, hasTouch: true };
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => visit.errors.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") {
        visit.errors.push(message.text());
      } else if (message.text().includes(" zoom ")) {
        visit.state = message.text();
      }
    });
    context.after(async () => {
      await page.close();
      assert.deepEqual(visit.errors, []);
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    visit.page = page;
    visit.session = await page.context().newCDPSession(page);
    await visit.expect(/Axes.*Apart/);
    return visit;
  }

  /** Waits for a state, then checks that the picture has changed with it. */
  async expect(pattern) {
    for (let tries = 0; !pattern.test(this.state); tries++) {
      assert(tries < 600, `never saw ${pattern}: ${this.state} ${this.errors}`);
      await this.page.waitForTimeout(100);
    }
    await this.settle();
    const picture = await this.page.screenshot();
    assert(!picture.equals(this.picture), `nothing was drawn for ${pattern}`);
    this.picture = picture;
  }

  /** Waits until the playground has taken in all that was sent, and drawn it. */
  async settle() {
    for (let frame = 0; frame < 3; frame++) {
      await this.page.evaluate("new Promise(requestAnimationFrame)");
    }
  }

  async touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.settle();
  }

  async tap(x, y) {
    await this.touch("touchStart", [x, y]);
    await this.touch("touchEnd");
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) {
        transfer.items.add(new File([text], name));
      }
      return transfer;
    }, files);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }
}

function colourAt(png, x, y) {
  const crop = ["png:-", "-crop", `1x1+${x}+${y}`, "-depth", "8", "rgb:-"];
  return [...execFileSync("convert", crop, { input: png })];
}

function difference(a, b) {
  return Math.max(...a.map((channel, index) => Math.abs(channel - b[index])));
}

test("a fill has the colour that it has in the window", async (context) => {
  const visit = await Visit.open(context, WINDOW);
  await visit.page.keyboard.press("5");
  await visit.expect(/Rectangles.*touching/);
  const inPage = visit.picture;
  const inWindow = fs.readFileSync(windowPicture);

  const paper = colourAt(inWindow, 3, 110);
  for (const [x, y] of [
    [205, 370], // the grey rectangle
    [366, 415], // the blue one
  ]) {
    const expected = colourAt(inWindow, x, y);
    assert(difference(expected, paper) > 20, `no fill at ${x}, ${y}`);
    const actual = colourAt(inPage, x, y);
    assert(difference(actual, expected) <= 2, `${actual} is not ${expected}`);
  }
});

test("a drag ends when it is released outside the page", async (context) => {
  const visit = await Visit.open(context, WINDOW);
  const mouse = visit.page.mouse;
  await mouse.move(400, 400);
  await mouse.down();
  await mouse.move(560, 400);
  await visit.expect(/Overlapping/);
  await mouse.move(-50, 400);
  await mouse.up();
  await visit.expect(/Apart/);
  await mouse.move(560, 400);
  await visit.settle();
  assert.match(visit.state, /Apart/);
});

test("fingers drag, pinch and tap on a phone", async (context) => {
  const visit = await Visit.open(context, PHONE, 2);
  await visit.touch("touchStart", [130, 400]);
  await visit.touch("touchMove", [230, 400]);
  await visit.touch("touchEnd");
  await visit.expect(/Overlapping/);

  await visit.tap(100, 26);
  await visit.expect(/Axes menu/);
  await visit.tap(310, 220);
  await visit.expect(/Level zoom 1\.0.*On the floor at \(48, 265\)/);

  await visit.touch("touchStart", [150, 300]);
  await visit.touch("touchStart", [150, 300], [210, 300]);
  await visit.touch("touchMove", [120, 300], [240, 300]);
  await visit.touch("touchEnd");
  assert.match(visit.state, /zoom 2\.0.*On the floor at \(48, 265\)/);

  await visit.touch("touchStart", [140, 640]);
  await visit.expect(/Coins: 1/);
  await visit.touch("touchEnd");

  await visit.page.keyboard.press("2");
  await visit.touch("touchStart", [200, 300]);
  await visit.touch("touchMove", [240, 260]);
  await visit.touch("touchEnd");
  await visit.expect(/Push.*Your way is free\. The block is set to resist/);

  await visit.page.setViewportSize({ width: 667, height: 320 });
  await visit.settle();
  await visit.tap(60, 294);
  await visit.expect(/set to yield/);
});

test("a dropped level is played, or its fault is named", async (context) => {
  const visit = await Visit.open(context, WINDOW);
  const map = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="art/blöcke.tsx"/>
    <layer name="Walls" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
  </map>`;
  const tileset = `<tileset name="blocks" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>`;
  await visit.drop({ "洞窟.tmx": map });
  await visit.expect(/blöcke\.tsx.*drop it together with the level/);
  await visit.drop({ "洞窟.tmx": map, "blöcke.tsx": tileset, "empty.png": "" });
  await visit.expect(/Level.*On the floor at \(24, 9\)\.$/);
});
