// A polygon as the module in `wasm/sat` knows it.

import { PACKED } from "../generated/sat.js";
import { Call, Wasm } from "../wire.js";
import type { Vector } from "./vector.js";

interface Direct {
  forget_polygons(): void;
  contains(a: number, cos: number, sin: number, x: number, y: number): number;
  test_circle(
    a: number,
    cos: number,
    sin: number,
    radius: number,
    x: number,
    y: number,
    wanted: number,
  ): number;
  test_polygon(
    a: number,
    cosA: number,
    sinA: number,
    b: number,
    cosB: number,
    sinB: number,
    x: number,
    y: number,
    wanted: number,
  ): number;
}

export const sat = new Wasm<Direct>(PACKED);

/**
 * Below this, a cosine or a sine is the rounding of a quarter turn. Taken at its
 * word, it would tilt a box off the wall that it touches.
 */
const QUARTER_TURN_ERROR = 1e-12;

/** The module's cache is emptied past this: 25,000 boxes, in a few megabytes. */
const MAX_CACHED_COORDINATES = 200_000;

const NO_EPOCH = -1;

/**
 * Goes up each time that the cache is emptied. It starts at random, so a figure
 * that was copied from another page or worker does not trust its index.
 */
let epoch = Math.floor(Math.random() * 2 ** 52);
let cachedCoordinates = 0;

/**
 * A polygon, measured from its `pos`. It holds only numbers, so it lasts through
 * any kind of copying.
 */
export interface Figure {
  /** The x and y of each point, measured from the first, before any rotation. */
  coordinates: number[];
  /** Where the first corner is. */
  x: number;
  y: number;
  cos: number;
  sin: number;
  // Its bounding box.
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** Its shape's place in the module's cache, as of `epoch`. */
  index: number;
  epoch: number;
}

/** A figure of `count` points, which are still to be set. */
export function emptyFigure(count: number): Figure {
  return {
    coordinates: new Array<number>(2 * count),
    x: 0,
    y: 0,
    cos: 1,
    sin: 0,
    left: Infinity,
    right: -Infinity,
    top: Infinity,
    bottom: -Infinity,
    index: 0,
    epoch: NO_EPOCH,
  };
}

/** One shape serves for a polygon at every angle and offset. */
export function setOutline(figure: Figure, points: Vector[]): void {
  const { coordinates } = figure;
  for (let index = 0; index < points.length; index++) {
    const x = points[index].x - points[0].x;
    const y = points[index].y - points[0].y;
    if (
      coordinates[2 * index] !== x ||
      coordinates[2 * index + 1] !== y
    ) {
      coordinates[2 * index] = x;
      coordinates[2 * index + 1] = y;
      figure.epoch = NO_EPOCH;
    }
  }
}

/** `corners` are the outline's points after its offset and this rotation. */
export function setPlace(
  figure: Figure,
  corners: Vector[],
  cos: number,
  sin: number,
): void {
  let left = Infinity;
  let right = -Infinity;
  let top = Infinity;
  let bottom = -Infinity;
  for (let index = 0; index < corners.length; index++) {
    const { x, y } = corners[index];
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  figure.left = left;
  figure.right = right;
  figure.top = top;
  figure.bottom = bottom;
  figure.x = corners.length > 0 ? corners[0].x : 0;
  figure.y = corners.length > 0 ? corners[0].y : 0;
  figure.cos = Math.abs(cos) < QUARTER_TURN_ERROR ? 0 : cos;
  figure.sin = Math.abs(sin) < QUARTER_TURN_ERROR ? 0 : sin;
}

/** Makes sure that the indices of one figure, or of two at once, are good. */
export function cache(a: Figure, b: Figure = a): void {
  if (a.epoch === epoch && b.epoch === epoch) {
    return;
  }
  if (cachedCoordinates > MAX_CACHED_COORDINATES) {
    sat.exports.forget_polygons();
    cachedCoordinates = 0;
    epoch++;
  }
  findIndex(a);
  findIndex(b);
}

function findIndex(figure: Figure): void {
  if (figure.epoch === epoch) {
    return;
  }
  const { coordinates } = figure;
  const call = new Call(sat).word(coordinates.length);
  for (let index = 0; index < coordinates.length; index++) {
    call.word(coordinates[index]);
  }
  const reply = call.run("find_polygon");
  figure.index = reply.number();
  figure.epoch = epoch;
  if (reply.flag()) {
    cachedCoordinates += coordinates.length;
  }
}
