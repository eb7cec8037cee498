// Shapes from the opaque pixels of sprites. `wasm/levels/src/sprites.rs` writes
// the fields in the order that they are read here.

import * as check from "../check.js";
import {
  type Point,
  readRect,
  readVec2,
  type Rect,
  toVec2,
  type Vec2,
  writeWholePoint,
} from "../points.js";
import type { Shape } from "../shape.js";
import type { Call, Reply } from "../wire.js";
import { beginLevels, withBodies } from "./module.js";
import { bytesOf, type FileContents } from "./source.js";

/** One of Aseprite's slices, in one frame and in its coordinates. */
export interface HitBox {
  name: string;
  /** Its user data. */
  data: string;
  bounds: Rect;
  pivot: Vec2 | null;
}

/** One frame of a sprite sheet, in pixels from its own top left corner. */
export interface Frame {
  /** Its name in the atlas. In a grid that is its number, row by row from 0. */
  name: string;
  /** Its width and height. */
  size: Vec2;
  /** The outline of its opaque pixels, unless it has none. */
  shape: Shape | null;
  hitBoxes: HitBox[];
}

/** Says where the frames of a sprite sheet are. */
export class Atlas {
  /** Adds it to a call. @internal */
  readonly write: (call: Call) => void;

  private constructor(write: (call: Call) => void) {
    beginLevels().add(write, undefined).run("check_atlas");
    this.write = write;
  }

  /** Frames of this width and height, in rows, with nothing between them. */
  static grid(frameSize: Point): Atlas {
    return Atlas.spacedGrid(frameSize, 0, 0);
  }

  /** A grid with a margin round the sheet and spacing between the frames. */
  static spacedGrid(frameSize: Point, margin: number, spacing: number): Atlas {
    const size = toVec2(frameSize, "the frame's size");
    return new Atlas((call) => {
      call.flag(false).add(writeWholePoint, size);
      call.whole(margin, "the margin").whole(spacing, "the spacing");
    });
  }

  /** Reads the JSON text that Aseprite and TexturePacker write beside a sheet. */
  static fromJson(json: FileContents): Atlas {
    const bytes = bytesOf(json, "the JSON").slice();
    return new Atlas((call) => call.flag(true).bytes(bytes, "the JSON"));
  }
}

/** How to trace. */
export interface TracerOptions {
  /** The least alpha that is opaque, from 0 to 255. It is 128 otherwise. */
  readonly threshold?: number;
  /** How many pixels the outline may stray. It is 1 otherwise. */
  readonly tolerance?: number;
  /** Loosens the tolerance as far as it takes to have no more points than this. */
  readonly maxPoints?: number;
}

const TRACER_OPTIONS = ["threshold", "tolerance", "maxPoints"] as const;

/**
 * Turns a sprite's alpha into a shape, with holes and islands. The shape is in
 * pixels, from the image's top left corner. A bad image throws a `LoadError`.
 */
export class Tracer {
  private readonly options: TracerOptions;

  constructor(options: TracerOptions = {}) {
    this.options = { ...check.options(options, TRACER_OPTIONS) };
  }

  /** Traces a PNG file. */
  tracePng(png: check.Bytes): Shape {
    return readShapes(this.begin().bytes(png, "the PNG").run("trace_png"))[0];
  }

  /** Traces rows of alpha values, a byte each and `width` to a row. */
  traceAlpha(width: number, alpha: check.Bytes): Shape {
    const call = this.begin().whole(width, "the width");
    return readShapes(call.bytes(alpha, "the alpha").run("trace_alpha"))[0];
  }

  /** Traces each frame of a PNG sprite sheet, in the atlas's order. */
  traceSheet(png: check.Bytes, atlas: Atlas): Frame[] {
    const call = this.begin().bytes(png, "the PNG");
    check.instance(atlas, "the atlas", Atlas, "an Atlas").write(call);
    const reply = call.run("trace_sheet");
    const shapes = readShapes(reply);
    let next = 0;
    return reply.list(() => ({
      name: reply.text(),
      size: readVec2(reply),
      shape: reply.option(() => shapes[next++]),
      hitBoxes: reply.list(readHitBox),
    }));
  }

  private begin(): Call {
    const { threshold, tolerance, maxPoints } = this.options;
    const call = beginLevels();
    call.option(
      (_, alpha) => call.whole(alpha, "the threshold", check.U8),
      threshold,
    );
    call.option((_, pixels) => call.number(pixels, "the tolerance"), tolerance);
    call.option((_, count) => call.whole(count, "the most points"), maxPoints);
    return call;
  }
}

function readShapes(reply: Reply): Shape[] {
  const bodies = withBodies(reply, (world) => world.bodies());
  return bodies.map(([, body]) => body.shape);
}

function readHitBox(reply: Reply): HitBox {
  return {
    name: reply.text(),
    data: reply.text(),
    bounds: readRect(reply),
    pivot: reply.option(readVec2),
  };
}
