// A program that is written for SAT.js, and is given either library.

import { figures } from "./workload.js";

/** @import { Round } from "./race.js" */
/** @import { Placing } from "./workload.js" */
/** @typedef {typeof import("sat")} Library */
/** @typedef {[Placing, Placing][]} Pairs */

/** Every result is added to this, so that none can be optimised away. */
export let sink = 0;

/**
 * @param {Library} sat
 * @param {Placing} at
 * @returns {SAT.Polygon}
 */
function polygonAt(sat, at) {
  const points = figures[at.figure].map(({ x, y }) => new sat.Vector(x, y));
  return new sat.Polygon(new sat.Vector(at.x, at.y), points).setAngle(at.angle);
}

/**
 * @param {Library} sat
 * @param {Placing} at
 * @param {number[]} radii
 * @returns {SAT.Circle}
 */
function circleAt(sat, at, radii) {
  return new sat.Circle(new sat.Vector(at.x, at.y), radii[at.figure]);
}

/**
 * @param {Library} sat
 * @param {Pairs} pairs
 * @param {(index: number, response: SAT.Response) => boolean} test
 * @returns {Round}
 */
function roundOf(sat, pairs, test) {
  const response = new sat.Response();
  return () => {
    let hits = 0;
    for (let index = 0; index < pairs.length; index++) {
      if (test(index, response.clear())) {
        hits++;
        sink += response.overlapV.x;
      }
    }
    return hits;
  };
}

/** @type {(sat: Library, pairs: Pairs) => Round} */
export function polygons(sat, pairs) {
  const made = pairs.map((pair) => pair.map((at) => polygonAt(sat, at)));
  return roundOf(sat, pairs, (index, response) =>
    sat.testPolygonPolygon(made[index][0], made[index][1], response),
  );
}

/** @type {(sat: Library, pairs: Pairs) => Round} */
export function moving(sat, pairs) {
  const made = pairs.map((pair) => pair.map((at) => polygonAt(sat, at)));
  const place = (/** @type {number} */ index, /** @type {number} */ side) => {
    const polygon = made[index][side];
    polygon.pos.x = pairs[index][side].x;
    polygon.pos.y = pairs[index][side].y;
    return polygon.setAngle(pairs[index][side].angle);
  };
  return roundOf(sat, pairs, (index, response) =>
    sat.testPolygonPolygon(place(index, 0), place(index, 1), response),
  );
}

/** @type {(sat: Library, pairs: Pairs) => Round} */
export function reshaped(sat, pairs) {
  const made = pairs.map((pair) => pair.map((at) => polygonAt(sat, at)));
  // Unlike `setAngle`, this changes the points, so each test has a new outline.
  return roundOf(sat, pairs, (index, response) =>
    sat.testPolygonPolygon(
      made[index][0].rotate(0.01),
      made[index][1],
      response,
    ),
  );
}

/** @type {(sat: Library, pairs: Pairs, sizes: number[]) => Round} */
export function boxes(sat, pairs, sizes) {
  const box = (/** @type {Placing} */ at) =>
    new sat.Box(
      new sat.Vector(at.x, at.y),
      2 * sizes[at.figure],
      1.5,
    ).toPolygon();
  return roundOf(sat, pairs, (index, response) =>
    sat.testPolygonPolygon(
      box(pairs[index][0]),
      box(pairs[index][1]),
      response,
    ),
  );
}

/** @type {(sat: Library, pairs: Pairs, radii: number[]) => Round} */
export function mixed(sat, pairs, radii) {
  const first = pairs.map(([at]) => polygonAt(sat, at));
  const second = pairs.map(([, at]) => circleAt(sat, at, radii));
  return roundOf(sat, pairs, (index, response) =>
    sat.testPolygonCircle(first[index], second[index], response),
  );
}

/** @type {(sat: Library, pairs: Pairs, radii: number[]) => Round} */
export function circles(sat, pairs, radii) {
  const made = pairs.map((pair) => pair.map((at) => circleAt(sat, at, radii)));
  return roundOf(sat, pairs, (index, response) =>
    sat.testCircleCircle(made[index][0], made[index][1], response),
  );
}
