// The second part of `World`: looking for bodies. Each call sees every change made
// before it. A filter that is left out is `Filter.ALL`.

import { type Filter, writeFilter } from "../filter.js";
import { type BodyId, readBodyId } from "../numbers.js";
import { type Placed, writePlaced } from "../placed.js";
import * as points from "../points.js";
import type { Motion, Point, RectLike, Vec2 } from "../points.js";
import { type Pose, type PoseLike, readPose, writePose } from "../pose.js";
import type { Call } from "../wire.js";
import { WorldBodies } from "./bodies.js";
import {
  type BodyHit,
  type Nearest,
  readBodyHit,
  readNearest,
  readRoomReport,
  type RoomReport,
} from "./reports.js";

export abstract class WorldQueries extends WorldBodies {
  /** The first body that a ray from `origin` to `origin + delta` touches. */
  raycast(origin: Point, delta: Point, filter?: Filter): BodyHit | null {
    const call = this.beginRay(origin, delta, filter);
    return call.run("world_raycast").option(readBodyHit);
  }

  /** Every body that the ray touches, in order of time. */
  raycastAll(origin: Point, delta: Point, filter?: Filter): BodyHit[] {
    const call = this.beginRay(origin, delta, filter);
    return call.run("world_raycast_all").list(readBodyHit);
  }

  /** Whether the ray touches anything, which is all that a line of sight needs. */
  raycastAny(origin: Point, delta: Point, filter?: Filter): boolean {
    return this.beginRay(origin, delta, filter).run("world_raycast_any").flag();
  }

  /** The first body in the way of a shape that moves by `delta`. */
  cast(shape: Placed, delta: Point, filter?: Filter): BodyHit | null {
    const call = this.beginShape(shape, filter).add(points.writePoint, delta);
    return call.run("world_cast").option(readBodyHit);
  }

  /** Every body that the shape would hit if it were alone, in order of time. */
  castAll(shape: Placed, delta: Point, filter?: Filter): BodyHit[] {
    const call = this.beginShape(shape, filter).add(points.writePoint, delta);
    return call.run("world_cast_all").list(readBodyHit);
  }

  /** Whether `cast` would hit anything. */
  castAny(shape: Placed, delta: Point, filter?: Filter): boolean {
    const call = this.beginShape(shape, filter).add(points.writePoint, delta);
    return call.run("world_cast_any").flag();
  }

  /** Like `castAll` for a shape that may turn, so that a swing misses nothing. */
  sweepAll(shape: Placed, motion: Motion, filter?: Filter): BodyHit[] {
    const call = this.beginShape(shape, filter).add(points.writeMotion, motion);
    return call.run("world_sweep_all").list(readBodyHit);
  }

  /** The bodies that contain a point, outlines included. */
  atPoint(point: Point, filter?: Filter): BodyId[] {
    const call = this.beginSearch(filter).add(points.writePoint, point);
    return call.run("world_at_point").list(readBodyId);
  }

  /** The bodies that share a point with a rectangle, such as the screen. */
  inRect(rect: RectLike, filter?: Filter): BodyId[] {
    const call = this.beginSearch(filter).add(points.writeRect, rect);
    return call.run("world_in_rect").list(readBodyId);
  }

  /** The bodies that overlap a shape. */
  overlapping(shape: Placed, filter?: Filter): BodyId[] {
    const call = this.beginShape(shape, filter);
    return call.run("world_overlapping").list(readBodyId);
  }

  /** The bodies that touch or overlap a shape. */
  intersecting(shape: Placed, filter?: Filter): BodyId[] {
    const call = this.beginShape(shape, filter);
    return call.run("world_intersecting").list(readBodyId);
  }

  /** The bodies that are within `margin` of a shape. */
  within(shape: Placed, margin: number, filter?: Filter): BodyId[] {
    const call = this.beginShape(shape, filter).number(margin, "the margin");
    return call.run("world_within").list(readBodyId);
  }

  /** The body nearest to a shape. For a point, use a circle of radius 0. */
  nearest(shape: Placed, filter?: Filter): Nearest | null {
    const call = this.beginShape(shape, filter);
    return call.run("world_nearest").option(readNearest);
  }

  /** The `count` bodies nearest to a shape, the nearest first. */
  nearestK(shape: Placed, count: number, filter?: Filter): Nearest[] {
    const call = this.beginShape(shape, filter).whole(count, "the count");
    return call.run("world_nearest_k").list(readNearest);
  }

  /** The nearest pose at which a shape overlaps no body and is within `bounds`. */
  findRoom(shape: Placed, bounds: RectLike, filter?: Filter): Pose | null {
    return this.findRoomReport(shape, bounds, filter).pose;
  }

  /** `findRoom`, and whether its search was complete. */
  findRoomReport(shape: Placed, bounds: RectLike, filter?: Filter): RoomReport {
    const call = this.beginShape(shape, filter).add(points.writeRect, bounds);
    return readRoomReport(call.run("world_find_room_report"));
  }

  /**
   * The outline of all that can be seen from `eye` within `range`. It is empty from
   * inside a body, so leave the one that looks out of the filter.
   */
  visibility(eye: Point, range: number, filter?: Filter): Vec2[] {
    const call = this.beginSearch(filter).add(points.writePoint, eye);
    call.number(range, "the range");
    return points.readPoints(call.run("world_visibility"));
  }

  /** Like `visibility`, for a cone of `fieldOfView` radians along the eye's +x. */
  visibilityCone(
    eye: PoseLike,
    range: number,
    fieldOfView: number,
    filter?: Filter,
  ): Vec2[] {
    const call = this.beginSearch(filter).add(writePose, eye);
    call.number(range, "the range").number(fieldOfView, "the field of view");
    return points.readPoints(call.run("world_visibility_cone"));
  }

  /** Whether a body overlaps none of the solid bodies that it can meet. */
  isClear(id: BodyId): boolean {
    return this._beginWith(id).run("world_is_clear").flag();
  }

  /** Whether a body would be clear if it had this shape and pose. */
  fits(id: BodyId, shape: Placed): boolean {
    return this._beginWith(id).add(writePlaced, shape).run("world_fits").flag();
  }

  /** The nearest pose to `wanted` where a body would be clear. It is not moved. */
  nearestClearPose(id: BodyId, wanted: PoseLike): Pose {
    const call = this._beginWith(id).add(writePose, wanted);
    return readPose(call.run("world_nearest_clear_pose"));
  }

  private beginSearch(filter?: Filter): Call {
    return this._begin().add(writeFilter, filter);
  }

  private beginShape(shape: Placed, filter?: Filter): Call {
    return this.beginSearch(filter).add(writePlaced, shape);
  }

  private beginRay(origin: Point, delta: Point, filter?: Filter): Call {
    const call = this.beginSearch(filter);
    return call.add(points.writePoint, origin).add(points.writePoint, delta);
  }
}
