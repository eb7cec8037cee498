// Tiled maps, LDtk projects and sprites. This is all that `hairline2d/levels`
// exports.

export { LoadError } from "../errors.js";
export { Loader } from "./loader.js";
export type {
  Diagnostic,
  Entry,
  Instance,
  Label,
  Level,
  Marker,
  Scene,
} from "./scene.js";
export type { FileContents, ReadFile, UrlLike } from "./source.js";
export {
  Atlas,
  type Frame,
  type HitBox,
  Tracer,
  type TracerOptions,
} from "./sprites.js";
