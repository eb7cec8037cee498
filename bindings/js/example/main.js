// The page around the game: keys, the clock and the canvas.

import { drawWorld } from "hairline2d";
import { Game, loadLevel, Role } from "./game.js";

const ZOOM = 2;
const STEP_MS = 1000 / 60;
/** After a longer pause, such as a hidden tab, the game does not catch up. */
const MAX_FRAME_MS = 100;
const COLORS = { [Role.Hero]: "#f4f6fb", [Role.Blade]: "#f0483e" };

const canvas = /** @type {HTMLCanvasElement} */ (
  document.querySelector("canvas")
);
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d")
);
const status = /** @type {HTMLElement} */ (
  document.querySelector("[role=status]")
);

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => {
  if (event.code === "Space" || event.code.startsWith("Arrow")) {
    event.preventDefault();
    held.add(event.code);
  }
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

const game = new Game(await loadLevel("level.tmx"));

/** @returns {void} */
function draw() {
  context.reset();
  context.scale(ZOOM, ZOOM);
  drawWorld(context, game.world, { color: (_, body) => COLORS[body.tag] });

  const score = `${game.coins} of ${game.allCoins} coins. Falls: ${game.falls}.`;
  const text = game.coins === game.allCoins ? `You win! ${score}` : score;
  if (status.textContent !== text) {
    status.textContent = text;
  }
}

let gameTime = performance.now();

/** @param {number} now */
function frame(now) {
  gameTime = Math.max(gameTime, now - MAX_FRAME_MS);
  for (; gameTime + STEP_MS <= now; gameTime += STEP_MS) {
    game.step({
      run: Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft")),
      jump: held.has("Space"),
      drop: held.has("ArrowDown"),
    });
  }
  draw();
  requestAnimationFrame(frame);
}

draw();
requestAnimationFrame(frame);
