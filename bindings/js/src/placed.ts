// Questions about shapes at poses.

import * as check from "./check.js";
import { Relation, RELATIONS } from "./choices.js";
import { core, type PairQuery } from "./core.js";
import { begin, type Handle } from "./handle.js";
import * as points from "./points.js";
import type { Motion, Point, Rect, Vec2 } from "./points.js";
import { type Pose, readPose, writePose } from "./pose.js";
import * as results from "./results.js";
import type { Axis, Contact, ContactPoint, Hit, Impact } from "./results.js";
import { readShape, type Shape } from "./shape.js";
import { type Call, NO_REPLY } from "./wire.js";

const { placed_contact, placed_overlaps, placed_relation } = core.exports;

/**
 * A shape at a pose, from `Shape.at` or `Body.placed`. It is cheap to make. At a
 * pose that is not finite, it is apart from everything.
 */
export class Placed {
  declare readonly shape: Shape;
  declare readonly pose: Pose;
  /** The shape's, kept here to spare each question a step. @internal */
  declare readonly _handle: Handle;

  /** @internal */
  constructor(shape: Shape, pose: Pose) {
    this.shape = shape;
    this.pose = pose;
    this._handle = shape._handle;
  }

  /** The smallest box around it, rounded outwards. */
  get bounds(): Rect {
    return points.readRect(beginWith(this).run("placed_bounds"));
  }

  /** Apart, touching or overlapping. The verdict is exact. */
  relation(other: Placed): Relation {
    return RELATIONS[ask(placed_relation, this, other)];
  }

  /** Whether one reaches the interior of the other. Touching does not count. */
  overlaps(other: Placed): boolean {
    return ask(placed_overlaps, this, other) !== 0;
  }

  /** Whether the two share any point. Touching counts. */
  intersects(other: Placed): boolean {
    return this.relation(other) !== Relation.Apart;
  }

  /** The shortest push out of `other`, if the two touch or overlap. */
  contact(other: Placed): Contact | null {
    const address = ask(placed_contact, this, other);
    return address === NO_REPLY
      ? null
      : results.readContact(core.reply(address));
  }

  /** The nearest pose, at the same angle, that does not overlap `other`. */
  pushedOutOf(other: Placed): Pose {
    return readPose(beginPair(this, other).run("placed_pushed_out_of"));
  }

  /** The points at which the two touch or overlap, for sparks or decals. */
  manifold(other: Placed): ContactPoint[] {
    const reply = beginPair(this, other).run("placed_manifold");
    return reply.list(results.readContactPoint);
  }

  /** The width of the gap. It is zero exactly when the two intersect. */
  distance(other: Placed): number {
    return beginPair(this, other).run("placed_distance").number();
  }

  /** Whether the distance between the two is at most `margin`, exactly. */
  isWithin(other: Placed, margin: number): boolean {
    const call = beginPair(this, other).number(margin, "the margin");
    return call.run("placed_is_within").flag();
  }

  /** The point of each that is nearest to the other, unless they overlap. */
  closestPoints(other: Placed): [own: Vec2, others: Vec2] | null {
    const reply = beginPair(this, other).run("placed_closest_points");
    return reply.option(() => [points.readVec2(reply), points.readVec2(reply)]);
  }

  /** Whether a point is inside it or on its outline. */
  contains(point: Point): boolean {
    const call = beginWith(this).add(points.writePoint, point);
    return call.run("placed_contains").flag();
  }

  /** Whether every point of `other` is inside it or on its outline. */
  containsShape(other: Placed): boolean {
    return beginPair(this, other).run("placed_contains_shape").flag();
  }

  /** An axis on which the shadows of the two do not overlap, if there is one. */
  separatingAxis(other: Placed): Axis | null {
    const reply = beginPair(this, other).run("placed_separating_axis");
    return reply.option(results.readAxis);
  }

  /** Every axis that the theorem tries, for teaching and debugging. */
  axes(other: Placed): Axis[] {
    return beginPair(this, other).run("placed_axes").list(results.readAxis);
  }

  /** Where a ray from `origin` to `origin + delta` first touches it. */
  raycast(origin: Point, delta: Point): Hit | null {
    const call = beginWith(this);
    call.add(points.writePoint, origin).add(points.writePoint, delta);
    return call.run("placed_raycast").option(results.readHit);
  }

  /** Where moving on by `delta` would make it overlap `target`. */
  cast(delta: Point, target: Placed): Hit | null {
    const call = beginPair(this, target).add(points.writePoint, delta);
    return call.run("placed_cast").option(results.readHit);
  }

  /** When the two first meet, as each makes its own motion in the same time. */
  timeOfImpact(
    motion: Motion,
    other: Placed,
    otherMotion: Motion,
  ): Impact | null {
    const call = beginPair(this, other);
    call.add(points.writeMotion, motion).add(points.writeMotion, otherMotion);
    return call.run("placed_time_of_impact").option(results.readImpact);
  }

  /** The pieces of it that are outside `other`, in its own coordinates. */
  subtract(other: Placed): Shape[] {
    return beginPair(this, other).run("placed_subtract").list(readShape);
  }

  /** The pieces that it has in common with `other`, in its own coordinates. */
  intersection(other: Placed): Shape[] {
    return beginPair(this, other).run("placed_intersection").list(readShape);
  }

  /** The pieces that the two make together, in its own coordinates. */
  union(other: Placed): Shape[] {
    return beginPair(this, other).run("placed_union").list(readShape);
  }

  /** Its pieces on either side of the line through two points of the world. */
  split(a: Point, b: Point): Shape[] {
    const call = beginWith(this);
    call.add(points.writePoint, a).add(points.writePoint, b);
    return call.run("placed_split").list(readShape);
  }
}

function checkPlaced(placed: Placed): Placed {
  if (!(placed instanceof Placed)) {
    throw check.wrongType(
      placed,
      "the shape",
      "a shape's `at(…)` or a body's `placed`",
    );
  }
  return placed;
}

export function writePlaced(call: Call, placed: Placed): void {
  call.key(checkPlaced(placed)._handle).add(writePose, placed.pose);
}

function beginWith(placed: Placed): Call {
  return begin().add(writePlaced, placed);
}

function beginPair(a: Placed, b: Placed): Call {
  return beginWith(a).add(writePlaced, b);
}

function ask(query: PairQuery, a: Placed, b: Placed): number {
  const poseA = a.pose;
  const poseB = checkPlaced(b).pose;
  return query(
    a._handle.key(),
    poseA.x,
    poseA.y,
    poseA.cos,
    poseA.sin,
    b._handle.key(),
    poseB.x,
    poseB.y,
    poseB.cos,
    poseB.sin,
  );
}
