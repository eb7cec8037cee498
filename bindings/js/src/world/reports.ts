// What a world's queries, updates and moves give. `wasm/wire/src/results.rs`
// writes the fields in the order that they are read here.

import * as choices from "../choices.js";
import type { EncounterKind, EventKind, Relation } from "../choices.js";
import { begin } from "../handle.js";
import { type BodyId, readBodyId } from "../numbers.js";
import {
  type Point,
  readVec2,
  type Vec2,
  writePoint,
  writePoints,
} from "../points.js";
import { type Pose, readPose } from "../pose.js";
import { type Contact, type Hit, readContact, readHit } from "../results.js";
import type { Reply } from "../wire.js";

/** A body that was hit. */
export interface BodyHit {
  body: BodyId;
  tag: number;
  /** Where and when. Its normal is that of the body. */
  hit: Hit;
}

export function readBodyHit(reply: Reply): BodyHit {
  return { body: readBodyId(reply), tag: reply.number(), hit: readHit(reply) };
}

/** A body near a shape. */
export interface Nearest {
  body: BodyId;
  /** Zero if it touches or overlaps the shape. */
  distance: number;
}

export function readNearest(reply: Reply): Nearest {
  return { body: readBodyId(reply), distance: reply.number() };
}

/** What came of a search for room. */
export interface RoomReport {
  /** A pose that is clear and within the bounds, if one was found. */
  pose: Pose | null;
  /** Whether the search ran out of its budget, and so may have missed room. */
  isCutShort: boolean;
}

export function readRoomReport(reply: Reply): RoomReport {
  return { pose: reply.option(readPose), isCutShort: reply.flag() };
}

/** Two bodies that touch or overlap. */
export interface Pair {
  a: BodyId;
  b: BodyId;
  relation: Relation;
  /** Whether either is a sensor. */
  isSensor: boolean;
}

export function readPair(reply: Reply): Pair {
  return {
    a: readBodyId(reply),
    b: readBodyId(reply),
    relation: reply.choice(choices.RELATIONS),
    isSensor: reply.flag(),
  };
}

/** Two bodies that touch or overlap, and the push that parts them. */
export interface ContactPair {
  /** The body that was asked about, if one was. */
  a: BodyId;
  b: BodyId;
  /** Its normal moves `a` out of `b`. */
  contact: Contact;
  /** Whether either is a sensor. */
  isSensor: boolean;
}

export function readContactPair(reply: Reply): ContactPair {
  return {
    a: readBodyId(reply),
    b: readBodyId(reply),
    contact: readContact(reply),
    isSensor: reply.flag(),
  };
}

/** An overlap that began or ended. Either body may have been removed. */
export interface Event {
  kind: EventKind;
  /** The body that was asked about, if one was. */
  a: BodyId;
  b: BodyId;
  /** The tag of `a`, which outlives the body. */
  tagA: number;
  tagB: number;
  /** Whether either is a sensor. */
  isSensor: boolean;
  /** The contact with which the overlap began, or the last one that it had. */
  contact: Contact;
}

export function readEvent(reply: Reply): Event {
  return {
    kind: reply.choice(choices.EVENT_KINDS),
    a: readBodyId(reply),
    b: readBodyId(reply),
    tagA: reply.number(),
    tagB: reply.number(),
    isSensor: reply.flag(),
    contact: readContact(reply),
  };
}

/** Something that a move ran into. Either body may have been removed. */
export interface Encounter {
  kind: EncounterKind;
  /** The body that moved. */
  mover: BodyId;
  /** The body that it ran into. */
  target: BodyId;
  /** The tag of the mover, which outlives the body. */
  moverTag: number;
  targetTag: number;
  /** For a hit, where it was. Its normal is that of the target. */
  hit: Hit | null;
}

export function readEncounter(reply: Reply): Encounter {
  return {
    kind: reply.choice(choices.ENCOUNTER_KINDS),
    mover: readBodyId(reply),
    target: readBodyId(reply),
    moverTag: reply.number(),
    targetTag: reply.number(),
    hit: reply.option(readHit),
  };
}

/** A body that overlaps another and has no room to get out. */
export interface Crush {
  /** The body that is caught. */
  body: BodyId;
  /** The body that it overlaps, or a kinematic one that passed through it. */
  pressedBy: BodyId;
  /** What is in the way and does not yield. */
  blockedBy: BodyId;
}

function readCrush(reply: Reply): Crush {
  return {
    body: readBodyId(reply),
    pressedBy: readBodyId(reply),
    blockedBy: readBodyId(reply),
  };
}

/** What came of a move. */
export class Moved {
  /** Where the body ended. */
  readonly position: Vec2;
  /** The walls that changed its way, in order. */
  readonly hits: BodyHit[];
  /** The sensors that it overlapped at any moment, as it reached them. */
  readonly sensors: BodyId[];
  /** The sensors that it went into and had not started in. */
  readonly entered: BodyId[];
  /** The sensors that it was in at some moment and did not end in. */
  readonly exited: BodyId[];
  /** How far corner correction moved it aside, if at all. */
  readonly correctedBy: Vec2 | null;
  /** If it started inside something, the push that freed it first. */
  readonly freedBy: Vec2 | null;
  /** If it started inside something and had no way out, what holds it. */
  readonly crush: Crush | null;
  /** Whether a budget of work ran out, so that it ended early. */
  readonly isCutShort: boolean;

  /** @internal */
  constructor(reply: Reply) {
    this.position = readVec2(reply);
    this.hits = reply.list(readBodyHit);
    this.sensors = reply.list(readBodyId);
    this.entered = reply.list(readBodyId);
    this.exited = reply.list(readBodyId);
    this.correctedBy = reply.option(readVec2);
    this.freedBy = reply.option(readVec2);
    this.crush = reply.option(readCrush);
    this.isCutShort = reply.flag();
  }

  /** A velocity without the part that goes into what was hit. */
  clip(velocity: Point): Vec2 {
    return deflect("moved_clip", this.hits, velocity);
  }

  /** A velocity after bouncing off each thing that was hit. */
  reflect(velocity: Point): Vec2 {
    return deflect("moved_reflect", this.hits, velocity);
  }
}

function deflect(name: string, hits: BodyHit[], velocity: Point): Vec2 {
  const normals = hits.map(({ hit }) => hit.normal);
  const call = begin().add(writePoints, normals).add(writePoint, velocity);
  return readVec2(call.run(name));
}

export function readMoved(reply: Reply): Moved {
  return new Moved(reply);
}

/** What came of a push. */
export interface Pushed {
  /** The pusher's own move. Its hits are the bodies that held it back. */
  moved: Moved;
  /** The bodies that were moved. */
  shoved: BodyId[];
  /** The bodies that a kinematic pusher left nowhere to go. */
  crushed: BodyId[];
  /** For each crushed body, what blocked its way. */
  crushCauses: Crush[];
}

export function readPushed(reply: Reply): Pushed {
  return {
    moved: readMoved(reply),
    shoved: reply.list(readBodyId),
    crushed: reply.list(readBodyId),
    crushCauses: reply.list(readCrush),
  };
}

/** What came of a turn. */
export interface Turned {
  /** Where the body ended. */
  pose: Pose;
  /** The body that stopped the turn, if one did. */
  stoppedBy: BodyId | null;
  /** If it started inside something and had no way out, what holds it. */
  crush: Crush | null;
  /** Whether a budget of work ran out, so that it ended early. */
  isCutShort: boolean;
}

export function readTurned(reply: Reply): Turned {
  return {
    pose: readPose(reply),
    stoppedBy: reply.option(readBodyId),
    crush: reply.option(readCrush),
    isCutShort: reply.flag(),
  };
}

/** What came of parting bodies. */
export interface Separated {
  /** The pairs that still overlap for want of room. */
  stuck: [BodyId, BodyId][];
  /** What is in the way of the stuck pairs. */
  crushCauses: Crush[];
  /** Whether the rounds or another budget of work ran out. */
  isCutShort: boolean;
}

export function readSeparated(reply: Reply): Separated {
  return {
    stuck: reply.list(() => [readBodyId(reply), readBodyId(reply)]),
    crushCauses: reply.list(readCrush),
    isCutShort: reply.flag(),
  };
}
