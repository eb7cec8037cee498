// Bodies, before they go into a world and when they are read from one.

import * as check from "./check.js";
import {
  BODY_KINDS,
  BodyKind,
  type Facing,
  FACINGS,
  readFacing,
  writeFacing,
} from "./choices.js";
import { checkLayers, checkTag, Layers } from "./numbers.js";
import type { Placed } from "./placed.js";
import type { Vec2 } from "./points.js";
import { Pose, type PoseLike, readPose, toPose, writePose } from "./pose.js";
import { checkShape, readShape, type Shape, writeShape } from "./shape.js";
import type { Call, Reply } from "./wire.js";

type Changeable<T> = { -readonly [Key in keyof T]: T[Key] };

/**
 * A shape with a pose and settings, ready for `World.insert`. It is a plain value:
 * each method gives a changed copy, and a body that is read from a world does not
 * follow it. To change a body in a world, use the world's methods.
 */
export class Body {
  readonly shape: Shape;
  readonly kind: BodyKind = BodyKind.Movable;
  readonly pose: Pose = Pose.IDENTITY;
  /** The layers that it is on. */
  readonly layers: Layers = Layers.DEFAULT;
  /** The layers that it meets. */
  readonly mask: Layers = Layers.ALL;
  /** A whole number of your own. */
  readonly tag: number = 0;
  readonly weight: number = 1;
  readonly isSensor: boolean = false;
  readonly isResisting: boolean = false;
  /** Its solid side, if it is one-way. */
  readonly solidSide: Facing | null = null;
  readonly isEnabled: boolean = true;

  /** A movable body at the origin, on layer 0, that meets every layer. */
  constructor(shape: Shape) {
    this.shape = checkShape(shape);
  }

  /** A body that is part of the level. */
  static fixed(shape: Shape): Body {
    return changed(new Body(shape), { kind: BodyKind.Fixed });
  }

  /** A body that the game moves and nothing pushes. */
  static kinematic(shape: Shape): Body {
    return changed(new Body(shape), { kind: BodyKind.Kinematic });
  }

  get position(): Readonly<Vec2> {
    return this.pose.position;
  }

  /** Its shape at its pose, for questions about pairs. */
  get placed(): Placed {
    return this.shape.at(this.pose);
  }

  /** A copy at a pose, or at a position and an angle in radians. */
  at(pose: PoseLike, angle?: number): Body {
    return changed(this, { pose: toPose(pose, angle) });
  }

  /** A copy that reports contacts and events, but is in nobody's way. */
  sensor(): Body {
    return changed(this, { isSensor: true });
  }

  /** A copy that movable bodies cannot push. Kinematic ones still can. */
  resisting(): Body {
    return changed(this, { isResisting: true });
  }

  /** A copy that only stops moves which come against its solid side. */
  oneWay(solidSide: Facing): Body {
    check.choice(solidSide, "the solid side", FACINGS);
    return changed(this, { solidSide });
  }

  /** A copy that starts disabled. */
  disabled(): Body {
    return changed(this, { isEnabled: false });
  }

  /** A copy that is on these layers. */
  withLayers(layers: Layers): Body {
    return changed(this, { layers: checkLayers(layers) });
  }

  /** A copy that meets these layers. */
  withMask(mask: Layers): Body {
    return changed(this, { mask: checkLayers(mask) });
  }

  /** A copy with a whole number of your own, such as an entity's id. */
  withTag(tag: number): Body {
    return changed(this, { tag: checkTag(tag) });
  }

  /** A copy with this weight. Of two that are parted, the heavier moves less. */
  withWeight(weight: number): Body {
    return changed(this, { weight: check.number(weight, "the weight") });
  }
}

function changed(body: Body, changes: Partial<Body>): Body {
  return Object.assign(new Body(body.shape), body, changes);
}

export function writeBody(call: Call, body: Body): void {
  check.instance(body, "the body", Body, "a Body");
  call.add(writeShape, body.shape).choice(body.kind, "the kind", BODY_KINDS);
  call.add(writePose, body.pose);
  call.word(checkLayers(body.layers)).word(checkLayers(body.mask));
  // A tag that was read from a world or a level may be past those of `withTag`.
  call.number(body.tag, "the tag").number(body.weight, "the weight");
  call.flag(body.isSensor).flag(body.isResisting);
  call.option(writeFacing, body.solidSide).flag(body.isEnabled);
}

/** The reply leaves the shape out if it is `knownShape`. */
export function readBody(reply: Reply, knownShape: Shape | undefined): Body {
  const shape = reply.option(readShape) ?? (knownShape as Shape);
  const body: Changeable<Body> = new Body(shape);
  body.kind = reply.choice(BODY_KINDS);
  body.pose = readPose(reply);
  body.layers = reply.number();
  body.mask = reply.number();
  body.tag = reply.number();
  body.weight = reply.number();
  body.isSensor = reply.flag();
  body.isResisting = reply.flag();
  body.solidSide = reply.option(readFacing);
  body.isEnabled = reply.flag();
  return body;
}
