// Drawing a world on a canvas.

import type { Body } from "./body.js";
import * as check from "./check.js";
import { StrokeKind } from "./choices.js";
import type { BodyId } from "./numbers.js";
import type { Rect, Vec2 } from "./points.js";
import {
  Sketch,
  SKETCH_OPTIONS,
  type SketchOptions,
  type Stroke,
} from "./sketch.js";
import type { World } from "./world/world.js";

/** The transform of a canvas: x becomes `a x + c y + e`, and y `b x + d y + f`. */
type Transform = Readonly<Record<"a" | "b" | "c" | "d" | "e" | "f", number>>;

/**
 * What is used of a canvas's 2D context, on screen or off. It is spelt out so that
 * a program for Node does not need the DOM's types.
 */
export interface CanvasContext {
  readonly canvas: { readonly width: number; readonly height: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  lineWidth: number;
  lineJoin: string;
  getTransform(): Transform;
  save(): void;
  restore(): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  fill(): void;
  stroke(): void;
}

/** How to draw a world. The view and the tolerance follow the canvas if left out. */
export interface DrawOptions extends SketchOptions {
  /** A body's CSS colour. Where it gives none, the colour goes by the kind. */
  readonly color?: (id: BodyId, body: Body) => string | undefined;
}

const DRAW_OPTIONS = [...SKETCH_OPTIONS, "color"] as const;

const KIND_COLORS = {
  fixed: "#7d8799",
  kinematic: "#2fa58a",
  movable: "#3f8cf2",
};
const SENSOR_COLOR = "#e0a516";
const CONTACT_COLOR = "#f0483e";

/** How opaque each kind of stroke is. */
const OPACITIES: Record<StrokeKind, number> = {
  fill: 0.35,
  outline: 1,
  part: 0.5,
  bounds: 0.4,
  contact: 1,
  push: 1,
};

// In the canvas's own pixels.
const LINE_WIDTH = 1.5;
const DOT_RADIUS = 3;
const TOLERANCE = 0.25;

/**
 * Draws every enabled body of a world, under the context's transform: for a
 * camera, scale and translate the context first. It does not clear the canvas.
 */
export function drawWorld(
  context: CanvasContext,
  world: World,
  options: DrawOptions = {},
): void {
  if (typeof (context as Partial<CanvasContext> | null)?.arc !== "function") {
    throw check.wrongType(context, "the context", 'from getContext("2d")');
  }
  const { color, ...chosen } = check.options(options, DRAW_OPTIONS);
  const transform = context.getTransform();
  const { a, b, c, d } = transform;
  // The size of one of the canvas's pixels, in the world.
  const pixel = 1 / Math.sqrt(Math.abs(a * d - b * c));
  const sketch = new Sketch({
    tolerance: TOLERANCE * pixel,
    view: visibleRect(context, transform),
    ...chosen,
  });

  context.save();
  try {
    context.lineWidth = LINE_WIDTH * pixel;
    context.lineJoin = "round";
    const opacity = context.globalAlpha;
    let style = "";
    for (const run of runsOf(sketch.world(world))) {
      context.globalAlpha = opacity * OPACITIES[run[0].kind];
      const wanted = colorOf(run[0], world, color);
      // Each assignment parses the colour again.
      if (wanted !== style) {
        style = wanted;
        context.fillStyle = style;
        context.strokeStyle = style;
      }
      drawRun(context, run, DOT_RADIUS * pixel);
    }
  } finally {
    context.restore();
  }
}

/** The box around what the canvas shows, in the world. */
function visibleRect(context: CanvasContext, transform: Transform): Rect {
  const { a, b, c, d, e, f } = transform;
  const determinant = a * d - b * c;
  const xs: number[] = [];
  const ys: number[] = [];
  for (const x of [-DOT_RADIUS, context.canvas.width + DOT_RADIUS]) {
    for (const y of [-DOT_RADIUS, context.canvas.height + DOT_RADIUS]) {
      xs.push((d * (x - e) - c * (y - f)) / determinant);
      ys.push((a * (y - f) - b * (x - e)) / determinant);
    }
  }
  return {
    min: { x: Math.min(...xs), y: Math.min(...ys) },
    max: { x: Math.max(...xs), y: Math.max(...ys) },
  };
}

/**
 * Gathers each body's strokes of one kind. They go in one path, since fills that
 * were drawn one by one would show their seams.
 */
function runsOf(strokes: Stroke[]): Stroke[][] {
  const runs: Stroke[][] = [];
  let body: BodyId | null | undefined;
  let runsByKind: Partial<Record<StrokeKind, Stroke[]>> = {};
  for (const stroke of strokes) {
    if (stroke.body !== body) {
      body = stroke.body;
      runsByKind = {};
    }
    let run = runsByKind[stroke.kind];
    if (!run) {
      run = [];
      runsByKind[stroke.kind] = run;
      runs.push(run);
    }
    run.push(stroke);
  }
  return runs;
}

function colorOf(
  { kind, body: id }: Stroke,
  world: World,
  color: DrawOptions["color"],
): string {
  if (id === null || kind === StrokeKind.Contact || kind === StrokeKind.Push) {
    return CONTACT_COLOR;
  }
  const body = world.body(id);
  const usual = body.isSensor ? SENSOR_COLOR : KIND_COLORS[body.kind];
  return color?.(id, body) ?? usual;
}

function drawRun(context: CanvasContext, run: Stroke[], dot: number): void {
  const dots: Vec2[] = [];
  context.beginPath();
  for (const { points } of run) {
    if (points.length === 1) {
      dots.push(points[0]);
    }
    context.moveTo(points[0].x, points[0].y);
    for (let index = 1; index < points.length; index++) {
      context.lineTo(points[index].x, points[index].y);
    }
  }
  if (run[0].kind === StrokeKind.Fill) {
    context.fill();
  } else {
    context.stroke();
  }
  for (const { x, y } of dots) {
    context.beginPath();
    context.arc(x, y, dot, 0, 2 * Math.PI);
    context.fill();
  }
}
