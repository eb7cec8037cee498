// One pair at a time, against SAT.js.

import { Shape } from "hairline2d";
import DropIn from "hairline2d/sat";
import SAT from "sat";
import { printRow, race } from "./race.js";
import { anyPlacing, between, figures } from "./workload.js";

/** @import { Round } from "./race.js" */
/** @import { Placing } from "./workload.js" */

const PAIRS = 1024;
const PLAN = { passes: 12, rounds: 50 };

/**
 * @param {number} half at 1.3, about half of the pairs overlap
 * @returns {[Placing, Placing][]}
 */
function scatter(half) {
  return Array.from({ length: PAIRS }, () => [
    anyPlacing(half),
    anyPlacing(half),
  ]);
}

/** Every result is added to this, so that none can be optimised away. */
export let sink = 0;

/**
 * @param {[Placing, Placing][]} pairs
 * @param {boolean} isMoving whether both shapes are placed again for each test
 * @returns {Round}
 */
function ours(pairs, isMoving) {
  const shapes = figures.map((figure) => Shape.polygon(figure));
  const place = (/** @type {Placing} */ at) =>
    shapes[at.figure].at(at, at.angle);
  const placed = pairs.map((pair) => pair.map(place));
  return () => {
    let hits = 0;
    for (let index = 0; index < PAIRS; index++) {
      const a = isMoving ? place(pairs[index][0]) : placed[index][0];
      const b = isMoving ? place(pairs[index][1]) : placed[index][1];
      const contact = a.contact(b);
      if (contact) {
        hits++;
        sink += contact.depth * contact.normal.x;
      }
    }
    return hits;
  };
}

/**
 * @param {string} name
 * @param {Round} ourRound
 * @param {Round} theirRound
 */
function row(name, ourRound, theirRound) {
  const times = race([ourRound, theirRound], PLAN);
  const [ourTime, theirTime] = times.map(({ mean }) => (mean * 1e6) / PAIRS);
  printRow(name, "SAT.js", ourTime, theirTime, "ns");
}

/**
 * Each library gets its own copy of the same program, as it would in a game: a
 * copy that had seen both would be compiled for neither.
 * @param {string} name
 * @returns {Promise<typeof import("./program.js")>}
 */
function programFor(name) {
  return import(`./program.js?${name}`);
}

export async function pairRows() {
  const original = await programFor("original");
  const dropIn = await programFor("drop-in");
  const library = /** @type {typeof SAT} */ (/** @type {unknown} */ (DropIn));
  const close = scatter(1.3);

  row("`contact`, polygons", ours(close, false), original.polygons(SAT, close));
  row(
    "The same, placing both each time",
    ours(close, true),
    original.moving(SAT, close),
  );

  const radii = figures.map(() => between(0.3, 0.9));
  /** @type {[string, (program: typeof original, library: typeof SAT) => Round][]} */
  const rows = [
    ["polygons", (program, sat) => program.polygons(sat, close)],
    [
      "polygons, placing both each time",
      (program, sat) => program.moving(sat, close),
    ],
    [
      "polygons, nearly all far apart",
      (program, sat) => program.polygons(sat, far),
    ],
    ["new boxes each time", (program, sat) => program.boxes(sat, close)],
    ["polygon and circle", (program, sat) => program.mixed(sat, close, radii)],
    ["circles", (program, sat) => program.circles(sat, close, radii)],
  ];
  const far = scatter(10);
  for (const [name, make] of rows) {
    row(`Drop-in, ${name}`, make(dropIn, library), make(original, SAT));
  }
}
