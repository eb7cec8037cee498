// What the bounding boxes of two shapes can say. They are compared in f64, from the
// `pos` of the first shape.

import { type Response, setPush } from "./response.js";

export interface Bounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A few roundings of f32, as a share of a normal's length or of the shapes' size. */
const F32_ERROR = 1e-6;

export function moved(box: Bounds, x: number, y: number): Bounds {
  return {
    left: box.left + x,
    right: box.right + x,
    top: box.top + y,
    bottom: box.bottom + y,
  };
}

export function meet(a: Bounds, b: Bounds): boolean {
  return (
    a.left <= b.right &&
    b.left <= a.right &&
    a.top <= b.bottom &&
    b.top <= a.bottom
  );
}

export function holds(outer: Bounds, inner: Bounds): boolean {
  return (
    outer.left <= inner.left &&
    inner.right <= outer.right &&
    outer.top <= inner.top &&
    inner.bottom <= outer.bottom
  );
}

/**
 * Fills in the push for two upright boxes that meet. Tile games are full of ties, so
 * those go as they do in SAT.js: down, up, left and then right.
 */
export function respondToBoxes(a: Bounds, b: Bounds, response: Response): void {
  const down = a.bottom - b.top;
  const up = b.bottom - a.top;
  const left = b.right - a.left;
  const right = a.right - b.left;
  const overlap = Math.min(down, up, left, right);
  if (overlap === down || overlap === up) {
    setPush(response, 0, overlap === down ? 1 : -1, overlap);
  } else {
    setPush(response, overlap === left ? -1 : 1, 0, overlap);
  }
  response.aInB = holds(b, a);
  // In SAT.js, a `b` that shares a side with `a` is not in it.
  response.bInA =
    a.left < b.left &&
    b.right < a.right &&
    a.top < b.top &&
    b.bottom < a.bottom;
}

/**
 * Brings the module's push to the precision of f64, if it is along an axis. A body
 * that is pushed out of a floor then touches the floor.
 */
export function refinePush(a: Bounds, b: Bounds, response: Response): void {
  const { overlapN } = response;
  const isAlongX = Math.abs(overlapN.y) <= F32_ERROR;
  if (!isAlongX && Math.abs(overlapN.x) > F32_ERROR) {
    return;
  }
  const x = isAlongX ? Math.sign(overlapN.x) : 0;
  const y = isAlongX ? 0 : Math.sign(overlapN.y);
  const acrossX = x > 0 ? a.right - b.left : b.right - a.left;
  const acrossY = y > 0 ? a.bottom - b.top : b.bottom - a.top;
  const overlap = isAlongX ? acrossX : acrossY;
  // A push out of a concave shape may be shorter than the one out of its box.
  const error = F32_ERROR * (sizeOf(a) + sizeOf(b));
  if (Math.abs(overlap - response.overlap) <= error) {
    setPush(response, x, y, overlap);
  }
}

function sizeOf(box: Bounds): number {
  return Math.max(box.right - box.left, box.bottom - box.top);
}
