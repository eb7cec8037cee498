// Making shapes, and reading them. This file, `placed.ts` and `grid.ts` import each
// other, since each one's class has methods that give another's.

import * as check from "./check.js";
import { TileGrid } from "./grid.js";
import { begin } from "./handle.js";
import { Resource } from "./resource.js";
import { Placed, writePlaced } from "./placed.js";
import {
  type Point,
  readRect,
  readVec2,
  type Rect,
  type Vec2,
  writePoint,
  writePoints,
} from "./points.js";
import { type PoseLike, toPose } from "./pose.js";
import { type Outline, type Part, readOutline, readPart } from "./results.js";
import { type Call, Reply } from "./wire.js";

/**
 * A validated, immutable shape in its own coordinates. Any number of bodies can
 * share one. `at` places it, ready for questions. A shape that cannot be made
 * throws a `ShapeError`.
 */
export class Shape extends Resource {
  private constructor(reply: Reply) {
    if (!(reply instanceof Reply)) {
      throw new TypeError(
        "make a shape with `Shape.polygon`, `Shape.rect` or their kin",
      );
    }
    super(reply, "shape");
  }

  /** @internal */
  static _read(reply: Reply): Shape {
    return new Shape(reply);
  }

  /** A rectangle centred on the origin. */
  static rect(width: number, height: number): Shape {
    const call = begin()
      .number(width, "the width")
      .number(height, "the height");
    return Shape._read(call.run("shape_rect"));
  }

  /** A rectangle from any two opposite corners. */
  static rectFromCorners(a: Point, b: Point): Shape {
    const call = begin().add(writePoint, a).add(writePoint, b);
    return Shape._read(call.run("shape_rect_from_corners"));
  }

  /** A circle centred on the origin. With radius 0 it is a point. */
  static circle(radius: number): Shape {
    return Shape._read(
      begin().number(radius, "the radius").run("shape_circle"),
    );
  }

  /** An ellipse, as a polygon whose edges are at most `tolerance` inside it. */
  static ellipse(radii: Point, tolerance: number): Shape {
    const call = begin().add(writePoint, radii);
    call.number(tolerance, "the tolerance");
    return Shape._read(call.run("shape_ellipse"));
  }

  /** A line segment. It has no interior, but two that cross do overlap. */
  static segment(a: Point, b: Point): Shape {
    const call = begin().add(writePoint, a).add(writePoint, b);
    return Shape._read(call.run("shape_segment"));
  }

  /** Everything within `radius` of a segment. */
  static capsule(a: Point, b: Point, radius: number): Shape {
    const call = begin().add(writePoint, a).add(writePoint, b);
    return Shape._read(call.number(radius, "the radius").run("shape_capsule"));
  }

  /** A filled polygon, convex or concave, in either winding. */
  static polygon(points: Iterable<Point>): Shape {
    return Shape._read(begin().add(writePoints, points).run("shape_polygon"));
  }

  /** A filled polygon with holes, which may touch the outline and each other. */
  static polygonWithHoles(
    outer: Iterable<Point>,
    holes: Iterable<Iterable<Point>>,
  ): Shape {
    const call = begin().add(writePoints, outer);
    call.list(writePoints, holes, "the list of holes");
    return Shape._read(call.run("shape_polygon_with_holes"));
  }

  /** The smallest convex shape around the points, which may come in any order. */
  static convexHull(points: Iterable<Point>): Shape {
    return Shape._read(
      begin().add(writePoints, points).run("shape_convex_hull"),
    );
  }

  /** A regular polygon centred on the origin, with a corner at (radius, 0). */
  static regularPolygon(sides: number, radius: number): Shape {
    const call = begin().whole(sides, "the number of sides");
    call.number(radius, "the radius");
    return Shape._read(call.run("shape_regular_polygon"));
  }

  /** A chain of segments, open and unfilled. It may cross itself. */
  static polyline(points: Iterable<Point>): Shape {
    return Shape._read(begin().add(writePoints, points).run("shape_polyline"));
  }

  /** Several placed shapes as one. They may overlap, touch or lie apart. */
  static compound(members: Iterable<Placed>): Shape {
    const call = begin().list(writePlaced, members, "the list of members");
    return Shape._read(call.run("shape_compound"));
  }

  /** Places it at a pose, or at a position and an angle in radians. */
  at(pose: PoseLike, angle?: number): Placed {
    return new Placed(this, toPose(pose, angle));
  }

  /** The shape grown by `radius` in every direction, which rounds its corners. */
  rounded(radius: number): Shape {
    const call = this._begin().number(radius, "the radius");
    return Shape._read(call.run("shape_rounded"));
  }

  /** The shape stretched about its origin. `[-1, 1]` swaps left and right. */
  scaled(factors: Point): Shape {
    return Shape._read(
      this._begin().add(writePoint, factors).run("shape_scaled"),
    );
  }

  /** The smallest box around it. That of a grid includes its empty cells. */
  get bounds(): Rect {
    return readRect(this._begin().run("shape_bounds"));
  }

  /** Whether it is a single convex part. */
  get isConvex(): boolean {
    return this._begin().run("shape_is_convex").flag();
  }

  /** Its area. Where the members of a compound overlap, that counts once. */
  get area(): number {
    return this._begin().run("shape_area").number();
  }

  /** The centre of its area, or else of its segments or its points. */
  get centroid(): Vec2 {
    return readVec2(this._begin().run("shape_centroid"));
  }

  /** The convex parts whose union it is. */
  parts(): Part[] {
    return this._begin().run("shape_parts").list(readPart);
  }

  /** The polygons and paths that it was made from. A grid has none. */
  outlines(): Outline[] {
    return this._begin().run("shape_outlines").list(readOutline);
  }

  /** A copy of its grid, if it is one. */
  asGrid(): TileGrid | null {
    const reply = this._begin().run("shape_as_grid");
    return reply.flag() ? new TileGrid(reply) : null;
  }
}

export function checkShape(shape: Shape): Shape {
  if (shape instanceof TileGrid) {
    throw check.wrongType(shape, "the shape", "a Shape: call its `toShape`");
  }
  return check.instance(shape, "the shape", Shape, "a Shape");
}

export function writeShape(call: Call, shape: Shape): void {
  call.key(checkShape(shape)._handle);
}

export function readShape(reply: Reply): Shape {
  return Shape._read(reply);
}
