// The library's enums. Each value is a string, so `"slide"` and `Response.Slide`
// are the same. They are in Rust's order, since each crosses as its place.

import type { Call, Reply } from "./wire.js";

type ValueOf<T> = T[keyof T];

/** How two shapes lie. The verdict is exact. */
export const Relation = Object.freeze({
  /** They share no point. */
  Apart: "apart",
  /** They share points and do not overlap, like a box that stands on a floor. */
  Touching: "touching",
  /** One reaches the interior of the other, or two segments cross. */
  Overlapping: "overlapping",
});
export type Relation = ValueOf<typeof Relation>;
export const RELATIONS = Object.values(Relation);

/** A direction in a shape's own coordinates. With y down, `MinusY` is the top. */
export const Facing = Object.freeze({
  PlusX: "plusX",
  MinusX: "minusX",
  PlusY: "plusY",
  MinusY: "minusY",
});
export type Facing = ValueOf<typeof Facing>;
export const FACINGS = Object.values(Facing);

export function writeFacing(call: Call, side: Facing): void {
  call.choice(side, "the solid side", FACINGS);
}

export function readFacing(reply: Reply): Facing {
  return reply.choice(FACINGS);
}

/** Who moves a body. */
export const BodyKind = Object.freeze({
  /** Part of the level. Two fixed bodies are never reported as a pair. */
  Fixed: "fixed",
  /** Moved by the game and never pushed, like a lift. */
  Kinematic: "kinematic",
  /** Moved by the game, and pushed by others. */
  Movable: "movable",
});
export type BodyKind = ValueOf<typeof BodyKind>;
export const BODY_KINDS = Object.values(BodyKind);

/** What a move does when it meets a wall. */
export const Response = Object.freeze({
  /** Drops the part that goes into the wall, and goes on. */
  Slide: "slide",
  /** Ends there. */
  Stop: "stop",
  /** Goes on in the mirrored direction. */
  Bounce: "bounce",
});
export type Response = ValueOf<typeof Response>;
export const RESPONSES = Object.values(Response);

/** What a turn does when it meets a wall. */
export const TurnResponse = Object.freeze({
  /** Ends there. */
  Stop: "stop",
  /** Moves the body away from the wall, and goes on while there is room. */
  PushClear: "pushClear",
});
export type TurnResponse = ValueOf<typeof TurnResponse>;
export const TURN_RESPONSES = Object.values(TurnResponse);

/** What happened to a pair. */
export const EventKind = Object.freeze({
  /** They overlap, and did not at the update before. Touching is not enough. */
  Began: "began",
  /** They no longer overlap, or one was removed, disabled or filtered out. */
  Ended: "ended",
});
export type EventKind = ValueOf<typeof EventKind>;
export const EVENT_KINDS = Object.values(EventKind);

/** What a moving body did to another. */
export const EncounterKind = Object.freeze({
  /** It ran into a solid body. A walker hits its floor at every step. */
  Hit: "hit",
  /** It shoved the body, directly or through others. */
  Shoved: "shoved",
  /** It is kinematic, and left the body nowhere to go. */
  Crushed: "crushed",
  /** It went into a sensor. */
  Entered: "entered",
  /** It came out of a sensor. */
  Exited: "exited",
});
export type EncounterKind = ValueOf<typeof EncounterKind>;
export const ENCOUNTER_KINDS = Object.values(EncounterKind);

/** What a stroke shows, so that you can choose its colour. */
export const StrokeKind = Object.freeze({
  /** A convex polygon to fill. */
  Fill: "fill",
  /** A line along the shape's boundary. A bare point comes as one point. */
  Outline: "outline",
  /** A line round one convex part of a shape that has several. */
  Part: "part",
  /** A line round the shape's bounding box. */
  Bounds: "bounds",
  /** One point where two shapes meet, on the surface of the first. */
  Contact: "contact",
  /** Two points: an arrow from a contact, as long as the push. */
  Push: "push",
});
export type StrokeKind = ValueOf<typeof StrokeKind>;
export const STROKE_KINDS = Object.values(StrokeKind);
