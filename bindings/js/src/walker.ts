// A platformer's character.

import type { Bytes } from "./check.js";
import { Filter, writeFilter } from "./filter.js";
import { begin } from "./handle.js";
import { Resource } from "./resource.js";
import { type BodyId, readBodyId, writeBodyId } from "./numbers.js";
import { type Point, readVec2, type Vec2, writePoint } from "./points.js";
import { Reply } from "./wire.js";
import {
  type BodyHit,
  type Moved,
  readBodyHit,
  readMoved,
} from "./world/reports.js";
import { type World, writeWorld } from "./world/world.js";

/** What came of a walker's step. */
export class Walked {
  /** Where the body ended, all that it hit, and the sensors that it crossed. */
  readonly moved: Moved;
  /** The ground that it stands on. */
  readonly floor: BodyHit | null;
  /** A wall or steep slope that it ran into. */
  readonly wall: BodyHit | null;
  /** What it hit its head on. */
  readonly ceiling: BodyHit | null;
  /** How far its floor has moved under it since the last step. */
  readonly floorMotion: Vec2;
  /** Whether it was caught between solid bodies, with no room to get out. */
  readonly isCrushed: boolean;
  /** The bodies that a pushing walker moved. */
  readonly shoved: BodyId[];
  private readonly up: Vec2;

  /** @internal */
  constructor(reply: Reply) {
    this.moved = readMoved(reply);
    this.floor = reply.option(readBodyHit);
    this.wall = reply.option(readBodyHit);
    this.ceiling = reply.option(readBodyHit);
    this.floorMotion = readVec2(reply);
    this.isCrushed = reply.flag();
    this.shoved = reply.list(readBodyId);
    this.up = readVec2(reply);
  }

  /** Whether it stands on the ground. */
  get isOnFloor(): boolean {
    return this.floor !== null;
  }

  /** A velocity without its fall on a floor, rise at a ceiling or run at a wall. */
  clip(velocity: Point): Vec2 {
    const call = begin().add(writePoint, this.up);
    call.flag(this.isOnFloor).flag(this.ceiling !== null);
    call.option(writePoint, this.wall?.hit.normal).add(writePoint, velocity);
    return readVec2(call.run("walked_clip"));
  }
}

interface State {
  body: BodyId;
  isOnFloor: boolean;
  upDirection: Vec2;
  maxSlope: number;
  stepHeight: number;
  cornerCorrection: number;
  isSnapping: boolean;
  isPushing: boolean;
}

/**
 * Moves a body as a platformer's character: it stands still on slopes, follows the
 * ground, climbs steps and rides platforms. Gravity and jumping stay with the game.
 * A setting that is out of range is refused by the next step.
 */
export class Walker extends Resource {
  /** `up` is the direction against gravity: `[0, -1]` on a canvas. */
  constructor(body: BodyId, up: Point);
  /** @internal */
  constructor(reply: Reply);
  constructor(body: BodyId | Reply, up?: Point) {
    const reply = body instanceof Reply ? body : make(body, up as Point);
    super(reply, "walker");
  }

  /** Reads what `toBytes` gave, in any language. It may throw a `DecodeError`. */
  static fromBytes(bytes: Bytes): Walker {
    const call = begin().bytes(bytes, "the saved walker");
    return new Walker(call.run("walker_from_bytes"));
  }

  /** The walker as bytes, to save beside those of a snapshot. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this._begin().run("walker_to_bytes").bytes();
  }

  /** A copy, to keep beside a snapshot for rollback. */
  clone(): Walker {
    return new Walker(this._begin().run("walker_clone"));
  }

  /**
   * Moves the body by `delta`: its velocity, gravity included, times the frame's
   * time. Move platforms first, with `World.push`. Only the bodies that pass
   * `filter` are solid to it.
   */
  step(world: World, delta: Point, filter = Filter.ALL): Walked {
    return this.stepFiltered(world, delta, filter);
  }

  /** Rust's name for a `step` with a filter. */
  stepFiltered(world: World, delta: Point, filter: Filter): Walked {
    const call = this._begin().add(writeWorld, world).add(writePoint, delta);
    return new Walked(call.add(writeFilter, filter).run("walker_step"));
  }

  /** Makes it fall through the one-way platform that it stands on. */
  dropThrough(): void {
    this._begin().run("walker_drop_through");
  }

  /** A copy with this `maxSlope`. */
  withMaxSlope(radians: number): Walker {
    return Object.assign(this.clone(), { maxSlope: radians });
  }

  /** A copy with this `stepHeight`. */
  withStepHeight(height: number): Walker {
    return Object.assign(this.clone(), { stepHeight: height });
  }

  /** A copy with this `cornerCorrection`. */
  withCornerCorrection(distance: number): Walker {
    return Object.assign(this.clone(), { cornerCorrection: distance });
  }

  /** A copy that flies off the tops of slopes. */
  withoutSnapping(): Walker {
    return Object.assign(this.clone(), { isSnapping: false });
  }

  /** A copy that shoves the movable bodies that it walks into. */
  pushing(): Walker {
    return Object.assign(this.clone(), { isPushing: true });
  }

  /** The body that it moves. */
  get body(): BodyId {
    return this.state().body;
  }

  /** Whether the last step ended on the floor. */
  get isOnFloor(): boolean {
    return this.state().isOnFloor;
  }

  /** The direction against gravity. */
  get upDirection(): Vec2 {
    return this.state().upDirection;
  }

  set upDirection(up: Point) {
    this._begin().add(writePoint, up).run("walker_set_up_direction");
  }

  /** The steepest slope that counts as floor, in radians. It starts at 50°. */
  get maxSlope(): number {
    return this.state().maxSlope;
  }

  set maxSlope(radians: number) {
    this._begin().number(radians, "the slope").run("walker_set_max_slope");
  }

  /** The highest ledge that it steps up or down. It starts at 0. */
  get stepHeight(): number {
    return this.state().stepHeight;
  }

  set stepHeight(height: number) {
    const call = this._begin().number(height, "the step height");
    call.run("walker_set_step_height");
  }

  /** How far a jump may be moved aside at a ceiling's corner. It starts at 0. */
  get cornerCorrection(): number {
    return this.state().cornerCorrection;
  }

  set cornerCorrection(distance: number) {
    const call = this._begin().number(distance, "the corner correction");
    call.run("walker_set_corner_correction");
  }

  /** Whether it follows the ground down, as it does at first. */
  get isSnapping(): boolean {
    return this.state().isSnapping;
  }

  set isSnapping(isSnapping: boolean) {
    this._begin().flag(isSnapping).run("walker_set_snapping");
  }

  /** Whether it shoves what it walks into. It does not at first. */
  get isPushing(): boolean {
    return this.state().isPushing;
  }

  set isPushing(isPushing: boolean) {
    this._begin().flag(isPushing).run("walker_set_pushing");
  }

  private state(): State {
    const reply = this._begin().run("walker_state");
    return {
      body: readBodyId(reply),
      isOnFloor: reply.flag(),
      upDirection: readVec2(reply),
      maxSlope: reply.number(),
      stepHeight: reply.number(),
      cornerCorrection: reply.number(),
      isSnapping: reply.flag(),
      isPushing: reply.flag(),
    };
  }
}

function make(body: BodyId, up: Point): Reply {
  return begin().add(writeBodyId, body).add(writePoint, up).run("walker_new");
}
