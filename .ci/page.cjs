// Drives the web playground with mouse, keys and fingers. Arguments: the web folder, and Chromium.
const assert = require("assert"), fs = require("fs"), http = require("http"), path = require("path");
const { chromium } = require("playwright-core");
const [folder, executablePath] = process.argv.slice(2);

const server = http.createServer((request, response) => {
  const name = path.basename(request.url) || "index.html";
  const type = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" }[path.extname(name)];
  response.writeHead(200, { "content-type": type }).end(fs.readFileSync(path.join(folder, name)));
});

server.listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, hasTouch: true });
  const lines = [], errors = [];
  page.on("console", (message) => (message.type() === "error" ? errors : lines).push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));

  let picture = Buffer.alloc(0);
  const pause = () => page.waitForTimeout(300);
  const expect = async (pattern) => {
    for (let tries = 0; !lines.some((line) => pattern.test(line)); tries++) {
      assert(tries < 100, `never saw ${pattern}: ${lines.slice(-3)} ${errors}`);
      await pause();
    }
    const now = await page.screenshot();
    assert(!now.equals(picture), `the picture did not change for ${pattern}`);
    [picture, lines.length] = [now, 0];
  };

  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await expect(/Axes.*Apart/);
  await page.mouse.move(425, 340), await page.mouse.down(), await pause();
  await page.mouse.move(520, 340), await pause(), await page.mouse.up();
  await expect(/Overlapping/);

  const session = await page.context().newCDPSession(page);
  const touch = async (type, xs) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
    await pause();
  };
  await touch("touchStart", [450, 550]), await touch("touchMove", [400, 600]), await touch("touchEnd", []);
  await expect(/zoom 2\.0/);
  await page.touchscreen.tap(140, 20);
  await expect(/Push.*resists/);

  await page.keyboard.press("6");
  await expect(/On the floor/);
  await page.keyboard.down("ArrowRight");
  await expect(/Coins: 1/);
  await page.setViewportSize({ width: 420, height: 700 }), await page.keyboard.press("5");
  await expect(/Rectangles.*touching/);

  assert.deepStrictEqual(errors, []);
  console.log("the page works");
  await browser.close();
  server.close();
});
