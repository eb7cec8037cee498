// Lines and polygons for any renderer.

import * as check from "./check.js";
import { STROKE_KINDS, type StrokeKind } from "./choices.js";
import { begin } from "./handle.js";
import { type BodyId, readBodyId } from "./numbers.js";
import { type Placed, writePlaced } from "./placed.js";
import { readPoints, type RectLike, type Vec2, writeRect } from "./points.js";
import type { Call, Reply } from "./wire.js";
import { type World, writeWorld } from "./world/world.js";

/** One thing to draw, in world coordinates. */
export interface Stroke {
  kind: StrokeKind;
  /** A closed line ends with its first point again. */
  points: Vec2[];
  /** The body that it belongs to, when a world is drawn. */
  body: BodyId | null;
}

/** What to draw besides fills and outlines, and how finely. */
export interface SketchOptions {
  /** Whether to draw convex parts. */
  readonly parts?: boolean;
  /** Whether to draw bounding boxes. */
  readonly bounds?: boolean;
  /** Whether to draw the contacts of a world's last update. */
  readonly contacts?: boolean;
  /** How far curves may stray. It is 0.2% of their radius otherwise. */
  readonly tolerance?: number;
  /** Whatever is outside this rectangle may be left out. */
  readonly view?: RectLike;
}

export const SKETCH_OPTIONS = [
  "parts",
  "bounds",
  "contacts",
  "tolerance",
  "view",
] as const;

/** Turns shapes, contacts and worlds into strokes. For a canvas, see `drawWorld`. */
export class Sketch {
  private readonly options: SketchOptions;

  constructor(options: SketchOptions = {}) {
    this.options = { ...check.options(options, SKETCH_OPTIONS) };
  }

  /** The strokes of every enabled body. */
  world(world: World): Stroke[] {
    const call = this.begin().add(writeWorld, world);
    return call.run("sketch_world").list(readStroke);
  }

  /** The strokes of one shape. */
  shape(shape: Placed): Stroke[] {
    const call = this.begin().add(writePlaced, shape);
    return call.run("sketch_shape").list(readStroke);
  }

  /** The points where `a` meets `b`, and the push that moves it out. */
  contact(a: Placed, b: Placed): Stroke[] {
    const call = this.begin().add(writePlaced, a).add(writePlaced, b);
    return call.run("sketch_contact").list(readStroke);
  }

  private begin(): Call {
    const { parts, bounds, contacts, tolerance, view } = this.options;
    const call = begin().flag(parts ?? false, "`parts`");
    call
      .flag(bounds ?? false, "`bounds`")
      .flag(contacts ?? false, "`contacts`");
    return call.option(writeTolerance, tolerance).option(writeRect, view);
  }
}

function writeTolerance(call: Call, tolerance: number): void {
  call.number(tolerance, "the tolerance");
}

function readStroke(reply: Reply): Stroke {
  return {
    kind: reply.choice(STROKE_KINDS),
    points: readPoints(reply),
    body: reply.option(readBodyId),
  };
}
