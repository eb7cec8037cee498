// Positions with a rotation.

import * as check from "./check.js";
import { core } from "./core.js";
import { begin } from "./handle.js";
import {
  type Point,
  readVec2,
  toVec2,
  type Vec2,
  writePoint,
} from "./points.js";
import type { Call, Reply } from "./wire.js";

/**
 * A pose as calls take it. A point is an unrotated pose. A `Pose` that has been
 * through JSON or `postMessage` still counts, by its `cos` and `sin`.
 */
export type PoseLike = Pose | Point;

const ORIGIN: Vec2 = { x: 0, y: 0 };

/**
 * A position and a rotation, in f32. A positive angle turns +x towards +y, which
 * is clockwise on a canvas.
 */
export class Pose {
  declare readonly x: number;
  declare readonly y: number;
  /** The cosine of the angle, as stored. */
  declare readonly cos: number;
  /** The sine of the angle, as stored. */
  declare readonly sin: number;

  /** At the origin, unrotated. */
  static readonly IDENTITY: Pose = Object.freeze(new Pose(ORIGIN));

  /** A pose with its angle in radians. Quarter turns are made exact. */
  constructor(position: Point, angle = 0) {
    const { x, y } = toVec2(position, "the position");
    this.x = Math.fround(x);
    this.y = Math.fround(y);
    this.cos = 1;
    this.sin = 0;
    if (check.number(angle, "the angle") !== 0) {
      // `Math.cos` differs from one engine to the next.
      const rotation = core.reply(core.exports.rotation(angle));
      this.cos = rotation.number();
      this.sin = rotation.number();
    }
  }

  /** A pose with its angle in degrees. Multiples of 90 are exact. */
  static fromDegrees(position: Point, degrees: number): Pose {
    const call = begin().add(writePoint, position).number(degrees, "the angle");
    return readPose(call.run("pose_from_degrees"));
  }

  /** A pose that turns +x to the direction (cos, sin), of any length but 0. */
  static fromCosSin(position: Point, cos: number, sin: number): Pose {
    const call = begin().add(writePoint, position);
    call.number(cos, "the cosine").number(sin, "the sine");
    return readPose(call.run("pose_from_cos_sin"));
  }

  /** Where the shape's own origin is. */
  get position(): Readonly<Vec2> {
    return { x: this.x, y: this.y };
  }

  /** The angle in radians, from −π to π. */
  get angle(): number {
    return begin().add(writePose, this).run("pose_angle").number();
  }

  /** The unit vector that the shape's own +x is turned to. */
  get direction(): Vec2 {
    return { x: this.cos, y: this.sin };
  }

  /** Whether it is finite. A shape at any other pose is apart from everything. */
  get isFinite(): boolean {
    return Number.isFinite(this.x + this.y + this.cos);
  }

  /** The same rotation at another position. */
  withPosition(position: Point): Pose {
    return assemble(position, this.cos, this.sin);
  }

  /** Takes a point from the shape's own coordinates to the world's. */
  toWorld(point: Point): Vec2 {
    const call = begin().add(writePose, this).add(writePoint, point);
    return readVec2(call.run("pose_to_world"));
  }

  /** Takes a point from the world's coordinates to the shape's own. */
  toLocal(point: Point): Vec2 {
    const call = begin().add(writePose, this).add(writePoint, point);
    return readVec2(call.run("pose_to_local"));
  }

  /** Takes a pose from the shape's own coordinates to the world's. */
  compose(local: PoseLike): Pose {
    const call = begin().add(writePose, this).add(writePose, local);
    return readPose(call.run("pose_compose"));
  }

  /** The pose that undoes this one. */
  inverse(): Pose {
    return readPose(begin().add(writePose, this).run("pose_inverse"));
  }
}

/** A pose with a rotation that the library has worked out. */
function assemble(position: Point, cos: number, sin: number): Pose {
  const pose: { cos: number; sin: number } = new Pose(position);
  pose.cos = cos;
  pose.sin = sin;
  return pose as Pose;
}

/** An `angle` takes the place of any rotation that `given` has. */
export function toPose(given: PoseLike, angle?: number): Pose {
  if (angle !== undefined) {
    return new Pose(given, angle);
  }
  if (given instanceof Pose) {
    return given;
  }
  const copy = given as Partial<Pose> | null | undefined;
  if (typeof copy?.cos === "number" && typeof copy.sin === "number") {
    return Pose.fromCosSin(given, copy.cos, copy.sin);
  }
  return new Pose(given);
}

export function writePose(call: Call, given: PoseLike): void {
  const pose = toPose(given);
  call.word(pose.x).word(pose.y).word(pose.cos).word(pose.sin);
}

export function readPose(reply: Reply): Pose {
  const position = readVec2(reply);
  const rotation = readVec2(reply);
  return assemble(position, rotation.x, rotation.y);
}
