// A polygon as the tests need it.

import type { Vector } from "./vector.js";

/**
 * Below this, a cosine or a sine is the rounding of a quarter turn. Taken at its
 * word, it would tilt a box off the wall that it touches.
 */
const QUARTER_TURN_ERROR = 1e-12;

/** No cache has this epoch. */
const NO_EPOCH = -1;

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
    if (coordinates[2 * index] !== x || coordinates[2 * index + 1] !== y) {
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
