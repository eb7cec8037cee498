// The module from `wasm/sat`, and which polygons it has built.

import { PACKED } from "../generated/sat.js";
import { Call, Wasm } from "../wire.js";
import type { Figure } from "./figure.js";

interface Direct {
  forget_polygons: () => void;
  contains: (
    a: number,
    cos: number,
    sin: number,
    x: number,
    y: number,
  ) => number;
  test_circle: (
    a: number,
    cos: number,
    sin: number,
    radius: number,
    x: number,
    y: number,
    wanted: number,
  ) => number;
  test_polygon: (
    a: number,
    cosA: number,
    sinA: number,
    b: number,
    cosB: number,
    sinB: number,
    x: number,
    y: number,
    wanted: number,
  ) => number;
}

export const sat = new Wasm<Direct>(PACKED);

/** The module's cache is emptied past this: 25,000 boxes, in about 25 MB. */
const MAX_CACHED_COORDINATES = 200_000;

/** Goes up each time that the cache is emptied. */
let epoch = 0;
let cachedCoordinates = 0;

/**
 * The module's polygons by a hash of their coordinates, since programs make the same
 * box again and again. Of two with one hash, only the later is found.
 */
const built = new Map<number, { coordinates: number[]; index: number }>();

/** Makes sure that the indices of one figure, or of two at once, are good. */
export function cache(a: Figure, b: Figure = a): void {
  if (a.epoch === epoch && b.epoch === epoch) {
    return;
  }
  if (cachedCoordinates > MAX_CACHED_COORDINATES) {
    sat.exports.forget_polygons();
    built.clear();
    cachedCoordinates = 0;
    epoch++;
  }
  findIndex(a);
  findIndex(b);
}

function findIndex(figure: Figure): void {
  if (figure.epoch === epoch) {
    return;
  }
  const { coordinates } = figure;
  const hash = hashOf(coordinates);
  let found = built.get(hash);
  if (!found || !areEqual(found.coordinates, coordinates)) {
    const call = new Call(sat).word(coordinates.length);
    coordinates.forEach((coordinate) => call.word(coordinate));
    const index = call.run("add_polygon").number();
    found = { coordinates: coordinates.slice(), index };
    built.set(hash, found);
    cachedCoordinates += coordinates.length;
  }
  figure.index = found.index;
  figure.epoch = epoch;
}

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Coordinates are hashed in fixed point. Being odd, this keeps whole ones' low bits. */
const FIXED_POINT_SCALE = 2 ** 16 + 1;

function hashOf(coordinates: number[]): number {
  let hash = FNV_OFFSET_BASIS;
  for (let index = 0; index < coordinates.length; index++) {
    hash = Math.imul(
      hash ^ (coordinates[index] * FIXED_POINT_SCALE),
      FNV_PRIME,
    );
  }
  // A `Map` is quickest with keys of up to 30 bits.
  return hash >> 2;
}

function areEqual(a: number[], b: number[]): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}
