// Points, rectangles and motions, which are plain objects.

import * as check from "./check.js";
import type { Call, Reply } from "./wire.js";

/** A point or a displacement, as results give it. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A point as calls take it: `[x, y]`, or anything with an `x` and a `y`. */
export type Point = Readonly<Vec2> | ArrayLike<number>;

/** An upright rectangle, as results give it. */
export interface Rect {
  /** The corner with the least x and y. */
  min: Vec2;
  /** The corner with the greatest x and y. */
  max: Vec2;
}

/** An upright rectangle as calls take it: two corners, or a corner and a size. */
export type RectLike =
  | { readonly min: Point; readonly max: Point }
  | Readonly<Vec2 & { width: number; height: number }>;

/** A straight move, which may come with a steady turn in radians. */
export type Motion = Point | { readonly delta: Point; readonly turn: number };

/** Whatever a caller passed, whose fields are still to be checked. */
type Unchecked = Partial<Record<string | number, unknown>> | null | undefined;

export function toVec2(point: Point, name = "a point"): Vec2 {
  const given = point as unknown as Unchecked;
  let x = given?.x;
  let y = given?.y;
  if (x === undefined && given?.length === 2) {
    x = given[0];
    y = given[1];
  }
  if (typeof x !== "number" || typeof y !== "number") {
    if (x === undefined && y === undefined) {
      throw check.wrongType(point, name, "[x, y] or { x, y }");
    }
    return {
      x: check.number(x, `the x of ${name}`),
      y: check.number(y, `the y of ${name}`),
    };
  }
  return { x, y };
}

export function writePoint(call: Call, point: Point): void {
  const { x, y } = toVec2(point);
  call.word(x).word(y);
}

export function writePoints(call: Call, points: Iterable<Point>): void {
  call.list(writePoint, points, "the list of points");
}

/** A cell of a grid, or a size in cells or pixels. */
export function writeWholePoint(call: Call, point: Point): void {
  const { x, y } = toVec2(point);
  call.whole(x, "x").whole(y, "y");
}

export function writeMotion(call: Call, motion: Motion): void {
  if ((motion as unknown as Unchecked)?.delta === undefined) {
    call.add(writePoint, motion as Point).word(0);
    return;
  }
  const { delta, turn } = motion as Exclude<Motion, Point>;
  call.add(writePoint, delta).number(turn, "the turn");
}

export function writeRect(call: Call, rect: RectLike): void {
  const given = rect as unknown as Unchecked;
  if (given?.width !== undefined) {
    call.flag(true).add(writePoint, rect as Point);
    call.word(check.number(given.width, "the width"));
    call.word(check.number(given.height, "the height"));
  } else if (given?.min !== undefined) {
    call.flag(false);
    call
      .add(writePoint, given.min as Point)
      .add(writePoint, given.max as Point);
  } else {
    const wanted = "{ x, y, width, height } or { min, max }";
    throw check.wrongType(rect, "a rectangle", wanted);
  }
}

export function readVec2(reply: Reply): Vec2 {
  return { x: reply.number(), y: reply.number() };
}

export function readPoints(reply: Reply): Vec2[] {
  return reply.list(readVec2);
}

export function readRect(reply: Reply): Rect {
  return { min: readVec2(reply), max: readVec2(reply) };
}
