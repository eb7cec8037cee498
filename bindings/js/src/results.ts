// What questions about shapes give. `wasm/wire/src/results.rs` writes the fields
// in the order that they are read here.

import { Relation } from "./choices.js";
import { readPoints, readVec2, type Vec2 } from "./points.js";
import { type Pose, readPose } from "./pose.js";
import type { Reply } from "./wire.js";

/** Names a convex part of a shape, in results that say which parts met. */
export interface PartId {
  /** Which of the shapes given to `Shape.compound` it came from, or else 0. */
  readonly member: number;
  /** Its place in `Shape.parts`, or among the parts of its cell. */
  readonly index: number;
  /** Its cell, if it is part of a tile grid. */
  readonly cell: Vec2 | null;
}

/** Most results name this part, so they share it. */
const FIRST_PART: PartId = Object.freeze({ member: 0, index: 0, cell: null });

function readPartId(reply: Reply): PartId {
  const member = reply.number();
  const index = reply.number();
  const cell = reply.flag() ? readVec2(reply) : null;
  if (member === 0 && index === 0 && !cell) {
    return FIRST_PART;
  }
  return { member, index, cell };
}

/** A convex part of a shape, in the shape's own coordinates. */
export interface Part {
  /** The name that results use for it. */
  id: PartId;
  /** One point, the ends of a segment, or a convex polygon. */
  points: Vec2[];
  /** How far the part reaches beyond its points. */
  radius: number;
}

export function readPart(reply: Reply): Part {
  return {
    id: readPartId(reply),
    points: readPoints(reply),
    radius: reply.number(),
  };
}

/** One polygon or path of a shape, in the shape's own coordinates. */
export interface Outline {
  points: Vec2[];
  /** The holes of a polygon. */
  holes: Vec2[][];
  /** True for a filled polygon; false for a point, a segment or a polyline. */
  isClosed: boolean;
  /** How far the shape reaches beyond the points. */
  radius: number;
  /** Which member of a compound it came from. */
  member: number;
}

export function readOutline(reply: Reply): Outline {
  return {
    points: readPoints(reply),
    holes: reply.list(readPoints),
    isClosed: reply.flag(),
    radius: reply.number(),
    member: reply.number(),
  };
}

/** How two shapes `a` and `b` meet, and the shortest push of `a` out of `b`. */
export class Contact {
  /** The unit direction that moves `a` out of `b`. */
  declare readonly normal: Vec2;
  /** How far `a` has to go. It is zero exactly when the two only touch. */
  declare readonly depth: number;
  /** The part of `a` that is deepest in `b`. */
  declare readonly partA: PartId;
  /** The part of `b` that it is in. */
  declare readonly partB: PartId;
  /** False if the search among many parts was cut short. The push still works. */
  declare readonly isShortest: boolean;

  /** @internal */
  constructor(reply: Reply) {
    this.normal = readVec2(reply);
    this.depth = reply.number();
    const isPlain = reply.flag();
    this.partA = isPlain ? FIRST_PART : readPartId(reply);
    this.partB = isPlain ? FIRST_PART : readPartId(reply);
    this.isShortest = isPlain || reply.flag();
  }

  /**
   * `normal` × `depth`. Adding it to a position can round back into `b`:
   * `pushedOutOf` gives a pose that is checked.
   */
  get push(): Vec2 {
    // Adding zero turns -0 into 0.
    return {
      x: Math.fround(this.normal.x * this.depth) + 0,
      y: Math.fround(this.normal.y * this.depth) + 0,
    };
  }

  /** Touching or overlapping. */
  get relation(): Relation {
    return this.depth > 0 ? Relation.Overlapping : Relation.Touching;
  }
}

export function readContact(reply: Reply): Contact {
  return new Contact(reply);
}

/** A point at which a convex part of `a` meets one of `b`. */
export interface ContactPoint {
  /** In world coordinates, halfway between the two surfaces. */
  point: Vec2;
  /** The unit direction that moves this part of `a` out of this part of `b`. */
  normal: Vec2;
  /** How deep they are in each other here. */
  depth: number;
  partA: PartId;
  partB: PartId;
}

export function readContactPoint(reply: Reply): ContactPoint {
  return {
    point: readVec2(reply),
    normal: readVec2(reply),
    depth: reply.number(),
    partA: readPartId(reply),
    partB: readPartId(reply),
  };
}

/** The shadow of a shape on an axis. */
export interface Interval {
  min: number;
  max: number;
}

/** A direction, with the shadows of two shapes `a` and `b` on it. */
export interface Axis {
  /** A unit vector that points from `b` towards `a`. */
  direction: Vec2;
  a: Interval;
  b: Interval;
  /** `a.min - b.max`, which is negative where the shadows overlap. */
  gap: number;
}

export function readAxis(reply: Reply): Axis {
  return {
    direction: readVec2(reply),
    a: { min: reply.number(), max: reply.number() },
    b: { min: reply.number(), max: reply.number() },
    gap: reply.number(),
  };
}

/** Where a ray or a moving shape meets a target. */
export interface Hit {
  /** The share of the move that was made, from 0 to 1. */
  time: number;
  /** The target's outward unit normal. */
  normal: Vec2;
  /** A point of the target that is touched. */
  point: Vec2;
  /** Where the shape can stand, or a reflected ray can start. It is checked. */
  position: Vec2;
  /** Whether the two overlapped before any move. The time is 0 then. */
  startedInside: boolean;
  /** The part of the target. */
  part: PartId;
  /** The part of the moving shape. */
  ownPart: PartId;
}

export function readHit(reply: Reply): Hit {
  return {
    time: reply.number(),
    normal: readVec2(reply),
    point: readVec2(reply),
    position: readVec2(reply),
    startedInside: reply.flag(),
    part: readPartId(reply),
    ownPart: readPartId(reply),
  };
}

/** When and where two moving shapes `a` and `b` meet. */
export interface Impact {
  /** The share of both motions that was made, from 0 to 1. */
  time: number;
  /** The outward unit normal of `b`. */
  normal: Vec2;
  /** The point of `b` that is touched, where it is at that time. */
  point: Vec2;
  /** Where `a` is then. The two poses are checked to be clear of each other. */
  poseA: Pose;
  poseB: Pose;
  /** Whether the two overlapped before any move. The time is 0 then. */
  startedInside: boolean;
  partA: PartId;
  partB: PartId;
  /** Whether the search ran out of its budget here. They do not meet earlier. */
  isCutShort: boolean;
}

export function readImpact(reply: Reply): Impact {
  return {
    time: reply.number(),
    normal: readVec2(reply),
    point: readVec2(reply),
    poseA: readPose(reply),
    poseB: readPose(reply),
    startedInside: reply.flag(),
    partA: readPartId(reply),
    partB: readPartId(reply),
    isCutShort: reply.flag(),
  };
}
