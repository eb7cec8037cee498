// The third part of `World`: sliding, pushing, turning and parting bodies.

import * as check from "../check.js";
import {
  Response,
  RESPONSES,
  TURN_RESPONSES,
  type TurnResponse,
} from "../choices.js";
import { Filter, writeFilter } from "../filter.js";
import { type BodyId, writeBodyId } from "../numbers.js";
import { type Motion, type Point, writeMotion, writePoint } from "../points.js";
import type { Call } from "../wire.js";
import { WorldQueries } from "./queries.js";
import * as reports from "./reports.js";
import type { Moved, Pushed, Separated, Turned } from "./reports.js";

/** How to make a move. */
export interface MoveOptions {
  /** Only the bodies that pass it stop the move. Sensors are reported anyway. */
  readonly filter?: Filter;
  /** What happens at a wall. It slides unless this says otherwise. */
  readonly response?: Response;
  /** How far it may move aside to slip round a corner that it only just clips. */
  readonly cornerCorrection?: number;
}

/** How to part bodies. */
export interface SeparateOptions {
  /** Only the movable bodies that pass it are parted. Walls count anyway. */
  readonly filter?: Filter;
  /** Bounds the cost, for a horde: each pair gives way at most this often. */
  readonly rounds?: number;
}

const MOVE_OPTIONS = ["filter", "response", "cornerCorrection"] as const;
const SEPARATE_OPTIONS = ["filter", "rounds"] as const;

export abstract class WorldMoves extends WorldQueries {
  /**
   * Moves a body by `delta`, sliding along whatever solid body is in the way. One
   * that starts clear ends clear, and passes through nothing however fast it goes.
   */
  slide(id: BodyId, delta: Point, options: MoveOptions = {}): Moved {
    return this.moveWith(id, delta, options);
  }

  /** Like `slide`, with a choice of what happens at a wall. */
  moveBy(id: BodyId, delta: Point, response: Response): Moved {
    check.choice(response, "the response", RESPONSES);
    return this.moveWith(id, delta, { response });
  }

  /** Rust's name for a `slide` with options. */
  moveWith(id: BodyId, delta: Point, options: MoveOptions): Moved {
    const call = this._beginWith(id).add(writePoint, delta);
    call.add(writeMoveOptions, options);
    return reports.readMoved(call.run("world_move"));
  }

  /** Does `moveWith` for each body in turn. If any is refused, none is moved. */
  moveAll(
    moves: Iterable<readonly [id: BodyId, delta: Point]>,
    options: MoveOptions = {},
  ): Moved[] {
    const call = this._begin().list(writeMove, moves, "the list of moves");
    call.add(writeMoveOptions, options);
    return call.run("world_move_all").list(reports.readMoved);
  }

  /** What `moveBy` would give, without moving anything. */
  previewMove(id: BodyId, delta: Point, response: Response): Moved {
    check.choice(response, "the response", RESPONSES);
    return this.previewMoveWith(id, delta, { response });
  }

  /** What `moveWith` would give, without moving anything. */
  previewMoveWith(id: BodyId, delta: Point, options: MoveOptions): Moved {
    const call = this._beginWith(id).add(writePoint, delta);
    call.add(writeMoveOptions, options);
    return reports.readMoved(call.run("world_preview_move"));
  }

  /**
   * Moves a body like `slide`, but shoves movable bodies along, in chains. Nothing
   * stops a kinematic pusher, which reports what it could not push aside.
   */
  push(id: BodyId, motion: Motion, options: MoveOptions = {}): Pushed {
    return this.pushWith(id, motion, options);
  }

  /** Rust's name for a `push` with options. It passes through what the filter leaves out. */
  pushWith(id: BodyId, motion: Motion, options: MoveOptions): Pushed {
    const call = this._beginWith(id).add(writeMotion, motion);
    call.add(writeMoveOptions, options);
    return reports.readPushed(call.run("world_push"));
  }

  /** Turns a body about its own origin, without passing through any solid. */
  turn(
    id: BodyId,
    radians: number,
    response: TurnResponse,
    filter = Filter.ALL,
  ): Turned {
    return this.turnFiltered(id, radians, response, filter);
  }

  /** Rust's name for a `turn` with a filter. */
  turnFiltered(
    id: BodyId,
    radians: number,
    response: TurnResponse,
    filter: Filter,
  ): Turned {
    const call = this._beginWith(id).number(radians, "the angle");
    call.choice(response, "the response", TURN_RESPONSES);
    return reports.readTurned(call.add(writeFilter, filter).run("world_turn"));
  }

  /** Moves overlapping movable bodies apart, and out of the walls. */
  separate(options: SeparateOptions = {}): Separated {
    return this.separateWith(options);
  }

  /** Rust's name for `separate` with options. */
  separateWith(options: SeparateOptions): Separated {
    const { filter, rounds } = check.options(options, SEPARATE_OPTIONS);
    const call = this._begin().add(writeFilter, filter);
    call.option(writeRounds, rounds);
    return reports.readSeparated(call.run("world_separate"));
  }
}

function writeMoveOptions(call: Call, options: MoveOptions): void {
  if (options instanceof Filter) {
    throw check.wrongType(options, "the argument for options", "{ filter }");
  }
  check.options(options, MOVE_OPTIONS);
  call.add(writeFilter, options.filter);
  call.choice(options.response ?? Response.Slide, "the response", RESPONSES);
  call.number(options.cornerCorrection ?? 0, "the corner correction");
}

function writeMove(call: Call, move: readonly [BodyId, Point]): void {
  check.pair(move, "a body with its move");
  call.add(writeBodyId, move[0]).add(writePoint, move[1]);
}

function writeRounds(call: Call, rounds: number): void {
  call.whole(rounds, "the number of rounds");
}
