// Exact, fast 2D collision for games. This is all that `hairline2d` exports.

export { Body } from "./body.js";
export { type CanvasContext, type DrawOptions, drawWorld } from "./canvas.js";
export type { Bytes } from "./check.js";
export {
  BodyKind,
  EncounterKind,
  EventKind,
  Facing,
  Relation,
  Response,
  StrokeKind,
  TurnResponse,
} from "./choices.js";
export { DecodeError, ShapeError, WorldError } from "./errors.js";
export { Filter } from "./filter.js";
export { type PaletteEntry, TileGrid } from "./grid.js";
export { BodyId, Layers, Tile } from "./numbers.js";
export type { Placed } from "./placed.js";
export type { Motion, Point, Rect, RectLike, Vec2 } from "./points.js";
export { Pose, type PoseLike } from "./pose.js";
export type {
  Axis,
  Contact,
  ContactPoint,
  Hit,
  Impact,
  Interval,
  Outline,
  Part,
  PartId,
} from "./results.js";
export { Shape } from "./shape.js";
export { Sketch, type SketchOptions, type Stroke } from "./sketch.js";
export { type Walked, Walker } from "./walker.js";
export type { MoveOptions, SeparateOptions } from "./world/moves.js";
export type {
  BodyHit,
  ContactPair,
  Crush,
  Encounter,
  Event,
  Moved,
  Nearest,
  Pair,
  Pushed,
  RoomReport,
  Separated,
  Turned,
} from "./world/reports.js";
export { Snapshot } from "./world/snapshot.js";
export { World } from "./world/world.js";
