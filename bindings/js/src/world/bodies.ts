// The first part of `World`: adding, reading and changing bodies.

import { type Body, readBody, writeBody } from "../body.js";
import * as check from "../check.js";
import {
  BODY_KINDS,
  type BodyKind,
  type Facing,
  writeFacing,
} from "../choices.js";
import { core } from "../core.js";
import { begin, NO_KEY } from "../handle.js";
import { Resource } from "../resource.js";
import * as numbers from "../numbers.js";
import type { BodyId, Layers, Tile } from "../numbers.js";
import { type Point, toVec2, writeWholePoint } from "../points.js";
import {
  type Pose,
  type PoseLike,
  readPose,
  toPose,
  writePose,
} from "../pose.js";
import { type Shape, writeShape } from "../shape.js";
import { type Call, NO_REPLY } from "../wire.js";

const { world_place, world_set_angle, world_set_pose, world_set_position } =
  core.exports;

/** Handles that are this far apart take turns in one slot: see `wire/src/ids.rs`. */
const SLOTS = 2 ** 27;

export abstract class WorldBodies extends Resource {
  /**
   * The shape that each slot was last known to have, so that reading a body makes
   * no new object in WebAssembly. It is checked at each use, and so may be stale.
   */
  private readonly knownShapes = new Map<number, Shape>();

  /** An empty world. It has nothing to tune. */
  constructor() {
    super(begin().run("world_new"), "world");
  }

  /** The number of bodies. */
  get size(): number {
    return this._begin().run("world_len").number();
  }

  /** Adds a body. */
  insert(body: Body): BodyId {
    const reply = this._begin().add(writeBody, body).run("world_insert");
    const id = numbers.readBodyId(reply);
    this.knownShapes.set(id % SLOTS, body.shape);
    return id;
  }

  /** Takes a body out, with those that are attached to it, and gives it back. */
  remove(id: BodyId): Body {
    const body = this.describe("world_remove", id);
    this.knownShapes.delete(id % SLOTS);
    return body;
  }

  /** Removes every body. The old handles stay stale. */
  clear(): void {
    this._begin().run("world_clear");
    this.knownShapes.clear();
  }

  /** Whether the handle names a body. */
  contains(id: BodyId): boolean {
    return this._beginWith(id).run("world_contains").flag();
  }

  /** A body's shape, pose and settings, as they are now. */
  body(id: BodyId): Body {
    return this.describe("world_body", id);
  }

  /** Every body, with its handle. */
  bodies(): [id: BodyId, body: Body][] {
    const ids = this._begin().run("world_ids").list(numbers.readBodyId);
    return ids.map((id) => [id, this.body(id)]);
  }

  /** Puts a body at a position, whatever is there. It keeps its angle. */
  setPosition(id: BodyId, position: Point): void {
    const { x, y } = toVec2(position, "the position");
    numbers.checkBodyId(id);
    throwFailure(world_set_position(this._handle.key(), id, x, y));
  }

  /** Turns a body to an angle in radians, whatever is there. */
  setAngle(id: BodyId, angle: number): void {
    check.number(angle, "the angle");
    numbers.checkBodyId(id);
    throwFailure(world_set_angle(this._handle.key(), id, angle));
  }

  /** Puts a body at a pose, or a position and an angle, whatever is there. */
  setPose(id: BodyId, pose: PoseLike, angle?: number): void {
    numbers.checkBodyId(id);
    if (angle === undefined) {
      const { x, y, cos, sin } = toPose(pose);
      throwFailure(world_set_pose(this._handle.key(), id, x, y, cos, sin));
    } else {
      const { x, y } = toVec2(pose, "the position");
      check.number(angle, "the angle");
      throwFailure(world_place(this._handle.key(), id, x, y, angle));
    }
  }

  /** Does `setPose` for each body. If any is refused, none is moved. */
  setPoses(poses: Iterable<readonly [id: BodyId, pose: PoseLike]>): void {
    const call = this._begin().list(writeBodyPose, poses, "the list of poses");
    call.run("world_set_poses");
  }

  /** Gives a body another shape. */
  setShape(id: BodyId, shape: Shape): void {
    this._beginWith(id).add(writeShape, shape).run("world_set_shape");
    this.knownShapes.set(id % SLOTS, shape);
  }

  /** Makes a body fixed, kinematic or movable. */
  setKind(id: BodyId, kind: BodyKind): void {
    const call = this._beginWith(id).choice(kind, "the kind", BODY_KINDS);
    call.run("world_set_kind");
  }

  setWeight(id: BodyId, weight: number): void {
    this._beginWith(id).number(weight, "the weight").run("world_set_weight");
  }

  /** Sets the layers that a body is on. */
  setLayers(id: BodyId, layers: Layers): void {
    this._beginWith(id)
      .add(numbers.writeLayers, layers)
      .run("world_set_layers");
  }

  /** Sets the layers that a body meets. */
  setMask(id: BodyId, mask: Layers): void {
    this._beginWith(id).add(numbers.writeLayers, mask).run("world_set_mask");
  }

  setTag(id: BodyId, tag: number): void {
    this._beginWith(id).word(numbers.checkTag(tag)).run("world_set_tag");
  }

  /** Makes a body a sensor, or solid. */
  setSensor(id: BodyId, isSensor: boolean): void {
    this._beginWith(id).flag(isSensor).run("world_set_sensor");
  }

  /** Makes a movable body resist pushes, or yield to them. */
  setResisting(id: BodyId, isResisting: boolean): void {
    this._beginWith(id).flag(isResisting).run("world_set_resisting");
  }

  /** Makes a body one-way, or with `null` solid from all sides. */
  setOneWay(id: BodyId, solidSide: Facing | null): void {
    this._beginWith(id).option(writeFacing, solidSide).run("world_set_one_way");
  }

  /** Switches a body on or off. A disabled body meets nothing. */
  setEnabled(id: BodyId, isEnabled: boolean): void {
    this._beginWith(id).flag(isEnabled).run("world_set_enabled");
  }

  /** Fills or empties a cell of a body whose shape is a tile grid. */
  setTile(id: BodyId, cell: Point, tile: Tile): void {
    const call = this._beginWith(id).add(writeWholePoint, cell);
    call.add(numbers.writeTile, tile).run("world_set_tile");
  }

  /** Makes two bodies pass through each other, or meet again. */
  setIgnored(a: BodyId, b: BodyId, isIgnored: boolean): void {
    const call = this._beginWith(a).add(numbers.writeBodyId, b);
    call.flag(isIgnored).run("world_set_ignored");
  }

  isIgnored(a: BodyId, b: BodyId): boolean {
    const call = this._beginWith(a).add(numbers.writeBodyId, b);
    return call.run("world_is_ignored").flag();
  }

  /** Makes a body follow an owner, at a pose in the owner's own coordinates. */
  attach(id: BodyId, owner: BodyId, offset: PoseLike): void {
    const call = this._beginWith(id).add(numbers.writeBodyId, owner);
    call.add(writePose, offset).run("world_attach");
  }

  /** Leaves an attached body where it is, on its own again. */
  detach(id: BodyId): void {
    this._beginWith(id).run("world_detach");
  }

  /** The body that this one is attached to, if any. */
  ownerOf(id: BodyId): BodyId | null {
    return this._beginWith(id).run("world_owner_of").option(numbers.readBodyId);
  }

  /** The bodies that are attached directly to this one, with their offsets. */
  attachmentsOf(owner: BodyId): [id: BodyId, offset: Pose][] {
    const reply = this._beginWith(owner).run("world_attachments_of");
    return reply.list(() => [numbers.readBodyId(reply), readPose(reply)]);
  }

  /** Starts a call about one body. @internal */
  _beginWith(id: BodyId): Call {
    return this._begin().word(numbers.checkBodyId(id));
  }

  private describe(name: string, id: BodyId): Body {
    const call = this._beginWith(id);
    const known = this.knownShapes.get(id % SLOTS);
    call.word(known?._handle.keyIfPresent() ?? NO_KEY);
    const body = readBody(call.run(name), known);
    if (body.shape !== known) {
      this.knownShapes.set(id % SLOTS, body.shape);
    }
    return body;
  }
}

/** A direct call that has no value gives an address only if it failed. */
function throwFailure(address: number): void {
  if (address !== NO_REPLY) {
    core.reply(address);
  }
}

function writeBodyPose(call: Call, entry: readonly [BodyId, PoseLike]): void {
  check.pair(entry, "a body with its pose");
  call.add(numbers.writeBodyId, entry[0]).add(writePose, entry[1]);
}
