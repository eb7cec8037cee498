// SAT.js's shapes. They are plain objects, with nothing in WebAssembly to free.

import { Call } from "../wire.js";
import {
  emptyFigure,
  type Figure,
  type Sides,
  setOutline,
  setCorners,
} from "./figure.js";
import { cache, sat } from "./module.js";
import { Vector } from "./vector.js";

/** Under a symbol, a polygon's figure stays out of its JSON and of a deep freeze. */
const FIGURE = Symbol("figure");

/**
 * Below this, a cosine or a sine is the rounding of a quarter turn. Taken at its
 * word, it would tilt a box off the wall that it touches.
 */
const QUARTER_TURN_ERROR = 1e-12;

/** A circle. Any of its fields may be assigned. */
export class Circle {
  declare pos: Vector;
  /** The radius. */
  declare r: number;
  /** From `pos` to the centre. */
  declare offset: Vector;

  constructor(pos?: Vector, r?: number) {
    this.pos = pos ?? new Vector();
    this.r = r || 0;
    this.offset = new Vector();
  }

  setOffset(offset: Vector): this {
    this.offset = offset;
    return this;
  }

  /** Its bounding box. */
  getAABBAsBox(): Box {
    const { pos, offset, r } = this;
    const corner = new Vector(pos.x + offset.x - r, pos.y + offset.y - r);
    return new Box(corner, 2 * r, 2 * r);
  }

  /** Its bounding box, as a polygon. */
  getAABB(): Polygon {
    return this.getAABBAsBox().toPolygon();
  }
}

/**
 * A polygon, convex or concave, in either winding. Assign `pos` freely, and change
 * the rest through the methods.
 */
export class Polygon {
  declare pos: Vector;
  /** The rotation about `pos`, in radians. */
  declare angle: number;
  /** What is added to the points before they are rotated. */
  declare offset: Vector;
  declare points: Vector[];
  /** The points after `offset` and `angle`, measured from `pos`. */
  declare calcPoints: Vector[];
  /** @internal */
  declare [FIGURE]: Figure | undefined;

  constructor(pos?: Vector, points?: Vector[]) {
    this.pos = pos ?? new Vector();
    this.angle = 0;
    this.offset = new Vector();
    this.setPoints(points ?? []);
  }

  /** From each of `calcPoints` to the next. */
  get edges(): Vector[] {
    return sidesOf(this).edges;
  }

  /** The unit normal of each edge. */
  get normals(): Vector[] {
    return sidesOf(this).normals;
  }

  /** Keeps the array itself, and drops from it each point that the next repeats. */
  setPoints(points: Vector[]): this {
    dropRepeats(points);
    this.points = points;
    return this._recalc();
  }

  setAngle(angle: number): this {
    this.angle = angle;
    return this._recalc();
  }

  setOffset(offset: Vector): this {
    this.offset = offset;
    return this._recalc();
  }

  /** Turns the points themselves. `angle` comes on top of that. */
  rotate(angle: number): this {
    for (const point of this.points) {
      point.rotate(angle);
    }
    return this._recalc();
  }

  /** Moves the points themselves. `offset` comes on top of that. */
  translate(x: number, y: number): this {
    for (const point of this.points) {
      point.x += x;
      point.y += y;
    }
    return this._recalc();
  }

  /** Its bounding box. */
  getAABBAsBox(): Box {
    const { left, right, top, bottom } = figureOf(this);
    const corner = new Vector(this.pos.x + left, this.pos.y + top);
    return new Box(corner, right - left, bottom - top);
  }

  /** Its bounding box, as a polygon. */
  getAABB(): Polygon {
    return this.getAABBAsBox().toPolygon();
  }

  /** The centre of its area, measured from `pos`. */
  getCentroid(): Vector {
    const figure = figureOf(this);
    if (figure.coordinates.length === 0) {
      return new Vector();
    }
    cache(figure);
    const call = new Call(sat).word(figure.index);
    call.word(0).word(0).word(figure.cos).word(figure.sin);
    const reply = call.run("centroid");
    return new Vector(figure.x + reply.number(), figure.y + reply.number());
  }

  /** Works the calculated fields out again. Programs call it by this name. */
  _recalc(): this {
    const count = this.points.length;
    // The vectors are kept while they can be, since a program may hold on to them.
    let figure = this[FIGURE];
    if (figure === undefined || this.calcPoints.length !== count) {
      this.calcPoints = newVectors(count);
      figure = emptyFigure(count);
      this[FIGURE] = figure;
    }
    const { points, offset, calcPoints } = this;

    const cos = snapped(Math.cos(this.angle));
    const sin = snapped(Math.sin(this.angle));
    for (let index = 0; index < count; index++) {
      const x = points[index].x + offset.x;
      const y = points[index].y + offset.y;
      calcPoints[index].x = x * cos - y * sin;
      calcPoints[index].y = x * sin + y * cos;
    }
    if (figure.sides) {
      setSides(figure.sides, calcPoints);
    }
    setOutline(figure, points);
    setCorners(figure, calcPoints, cos, sin);
    return this;
  }
}

function snapped(cosOrSin: number): number {
  return Math.abs(cosOrSin) < QUARTER_TURN_ERROR ? 0 : cosOrSin;
}

function sidesOf(polygon: Polygon): Sides {
  const figure = figureOf(polygon);
  if (!figure.sides) {
    const count = polygon.calcPoints.length;
    figure.sides = { edges: newVectors(count), normals: newVectors(count) };
    setSides(figure.sides, polygon.calcPoints);
  }
  return figure.sides;
}

function setSides({ edges, normals }: Sides, corners: Vector[]): void {
  for (const [index, corner] of corners.entries()) {
    edges[index].copy(corners[(index + 1) % corners.length]).sub(corner);
    normals[index].copy(edges[index]).perp().normalize();
  }
}

function newVectors(count: number): Vector[] {
  const vectors = new Array<Vector>(count);
  for (let index = 0; index < count; index++) {
    vectors[index] = new Vector();
  }
  return vectors;
}

/** Drops each point that the next one round repeats, but never the last one left. */
function dropRepeats(points: Vector[]): void {
  const count = points.length;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const isLast = index === count - 1;
    const point = points[index];
    const next = points[isLast ? 0 : index + 1];
    if (point.x !== next.x || point.y !== next.y || (isLast && kept === 0)) {
      // A list with no repeats is not written to, since it may be frozen.
      if (kept < index) {
        points[kept] = point;
      }
      kept++;
    }
  }
  if (kept < count) {
    points.length = kept;
  }
}

/** An object that only looks like a polygon goes by its `calcPoints`. */
export function figureOf(polygon: Polygon): Figure {
  return polygon[FIGURE] ?? figureOfCorners(polygon.calcPoints);
}

function figureOfCorners(corners: Vector[]): Figure {
  const figure = emptyFigure(corners.length);
  setOutline(figure, corners);
  setCorners(figure, corners, 1, 0);
  return figure;
}

/** An upright box. To test it, turn it into a polygon. */
export class Box {
  /** The corner with the least x and y. */
  declare pos: Vector;
  declare w: number;
  declare h: number;

  constructor(pos?: Vector, w?: number, h?: number) {
    this.pos = pos ?? new Vector();
    this.w = w || 0;
    this.h = h || 0;
  }

  toPolygon(): Polygon {
    const { pos, w, h } = this;
    return new Polygon(new Vector(pos.x, pos.y), [
      new Vector(0, 0),
      new Vector(w, 0),
      new Vector(w, h),
      new Vector(0, h),
    ]);
  }
}
