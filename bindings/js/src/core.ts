// The main module, from `wasm/core`.

import { PACKED } from "./generated/core.js";
import { Wasm } from "./wire.js";

/** Each shape is its key, and then its pose. */
export type PairQuery = (
  keyA: number,
  xA: number,
  yA: number,
  cosA: number,
  sinA: number,
  keyB: number,
  xB: number,
  yB: number,
  cosB: number,
  sinB: number,
) => number;

/** The exports of `direct.rs` and `handle.rs`. */
interface Direct {
  bytes_in_use: () => number;
  release: (key: number) => void;
  rotation: (radians: number) => number;
  placed_relation: PairQuery;
  placed_overlaps: PairQuery;
  placed_contact: PairQuery;
  world_place: (
    key: number,
    id: number,
    x: number,
    y: number,
    radians: number,
  ) => number;
  world_set_angle: (key: number, id: number, radians: number) => number;
  world_set_position: (key: number, id: number, x: number, y: number) => number;
  world_set_pose: (
    key: number,
    id: number,
    x: number,
    y: number,
    cos: number,
    sin: number,
  ) => number;
}

export const core = new Wasm<Direct>(PACKED);
