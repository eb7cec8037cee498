import { Vector } from "./vector.js";

/** How two shapes collide. */
export class Response {
  // Programs hang their own fields on their shapes, and read them from these two.
  /* eslint-disable @typescript-eslint/no-explicit-any */
  /** The first shape. */
  a: any = null;
  /** The second shape. */
  b: any = null;
  /* eslint-enable @typescript-eslint/no-explicit-any */
  /** The unit direction of the shortest push, from `a` towards `b`. */
  overlapN = new Vector();
  /** `overlapN` × `overlap`. Subtract it from the position of `a` to part them. */
  overlapV = new Vector();
  /** Whether `a` is wholly inside `b`. */
  aInB = true;
  /** Whether `b` is wholly inside `a`. */
  bInA = true;
  /** The length of the shortest push. */
  overlap = Number.MAX_VALUE;

  /** Makes it ready for another test. */
  clear(): this {
    this.aInB = true;
    this.bInA = true;
    this.overlap = Number.MAX_VALUE;
    return this;
  }
}

/** Sets the push to `depth` along the unit direction (x, y). */
export function setPush(
  response: Response,
  x: number,
  y: number,
  depth: number,
): void {
  response.overlap = depth;
  response.overlapN.x = x;
  response.overlapN.y = y;
  response.overlapV.x = x * depth;
  response.overlapV.y = y * depth;
}
