// A polygon as the tests need it.

import type { Bounds } from "./boxes.js";
import type { Vector } from "./vector.js";

/** No cache has this epoch. */
const NO_EPOCH = -1;

export interface Sides {
  edges: Vector[];
  normals: Vector[];
}

/** A polygon with its bounding box, measured from its `pos`. */
export interface Figure extends Bounds {
  /** The x and y of each point, measured from the first, before any rotation. */
  coordinates: number[];
  /** Where the first corner is. */
  x: number;
  y: number;
  cos: number;
  sin: number;
  /** Whether it is the whole of its bounding box. */
  isBox: boolean;
  /** Its shape's place in the module's cache, as of `epoch`. */
  index: number;
  epoch: number;
  /** No test needs them, so they are kept up only once a program has asked. */
  sides: Sides | null;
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
    isBox: false,
    index: 0,
    epoch: NO_EPOCH,
    sides: null,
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
export function setCorners(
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
  figure.isBox = isUprightBox(corners);
  figure.x = corners.length > 0 ? corners[0].x : 0;
  figure.y = corners.length > 0 ? corners[0].y : 0;
  figure.cos = cos;
  figure.sin = sin;
}

function isUprightBox(corners: Vector[]): boolean {
  if (corners.length !== 4) {
    return false;
  }
  const [a, b, c, d] = corners;
  const startsAcross = a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x;
  const startsDown = a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y;
  return startsAcross || startsDown;
}
