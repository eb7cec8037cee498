// One step of the theorem, for programs that try axes of their own.

import type { Response } from "./response.js";
import type { Vector } from "./vector.js";

interface Shadow {
  min: number;
  max: number;
}

function shadowOf(points: Vector[], axis: Vector, shift: number): Shadow {
  let min = Infinity;
  let max = -Infinity;
  for (const point of points) {
    const along = point.x * axis.x + point.y * axis.y + shift;
    min = Math.min(min, along);
    max = Math.max(max, along);
  }
  return { min, max };
}

/**
 * Whether the shadows of two lists of points on a unit `axis` are apart. If they
 * are not, and overlap less than on any axis before, `response` takes this one.
 */
export function isSeparatingAxis(
  aPos: Vector,
  bPos: Vector,
  aPoints: Vector[],
  bPoints: Vector[],
  axis: Vector,
  response?: Response,
): boolean {
  const shift = (bPos.x - aPos.x) * axis.x + (bPos.y - aPos.y) * axis.y;
  const a = shadowOf(aPoints, axis, 0);
  const b = shadowOf(bPoints, axis, shift);
  // How far `b` would have to go along the axis, or against it, to be clear.
  const along = a.max - b.min;
  const against = b.max - a.min;
  if (along < 0 || against < 0) {
    return true;
  }
  if (response) {
    response.aInB &&= b.min <= a.min && a.max <= b.max;
    response.bInA &&= a.min <= b.min && b.max <= a.max;
    const overlap = Math.min(along, against);
    if (overlap < response.overlap) {
      response.overlap = overlap;
      response.overlapN.copy(axis).scale(along < against ? 1 : -1);
    }
  }
  return false;
}
