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
 * @param {Round} ourRound
 * @param {Round} theirRound
 * @returns {[number, number]} the nanoseconds that each takes for a pair
 */
function time(ourRound, theirRound) {
  const [own, other] = race([ourRound, theirRound], PLAN);
  return [(own.mean * 1e6) / PAIRS, (other.mean * 1e6) / PAIRS];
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
  const far = scatter(10);
  const radii = figures.map(() => between(0.3, 0.9));
  /** @param {(program: typeof original, library: typeof SAT) => Round} make */
  const timeDropIn = (make) => time(make(dropIn, library), make(original, SAT));

  // This goes first. Once V8 has seen vectors live long, as they do in the other
  // rows, it makes new ones in its old space, which slows both sides severalfold.
  const boxes = timeDropIn((program, sat) => program.boxes(sat, close, radii));
  const rows = {
    "`contact`, polygons": time(
      ours(close, false),
      original.polygons(SAT, close),
    ),
    "The same, placing both each time": time(
      ours(close, true),
      original.moving(SAT, close),
    ),
    "Drop-in, polygons": timeDropIn((program, sat) =>
      program.polygons(sat, close),
    ),
    "Drop-in, polygons, placing both each time": timeDropIn((program, sat) =>
      program.moving(sat, close),
    ),
    "Drop-in, polygons, nearly all far apart": timeDropIn((program, sat) =>
      program.polygons(sat, far),
    ),
    "Drop-in, a polygon whose points change each time": timeDropIn(
      (program, sat) => program.reshaped(sat, close),
    ),
    "Drop-in, new boxes each time": boxes,
    "Drop-in, polygon and circle": timeDropIn((program, sat) =>
      program.mixed(sat, close, radii),
    ),
    "Drop-in, circles": timeDropIn((program, sat) =>
      program.circles(sat, close, radii),
    ),
  };
  for (const [name, times] of Object.entries(rows)) {
    printRow(name, "SAT.js", ...times, "ns");
  }
}
