// The library's types that are plain numbers here: handles, layers, tags and
// tiles.

import * as check from "./check.js";
import { begin } from "./handle.js";
import type { Call, Reply } from "./wire.js";

/**
 * Names a body in a world. It is a whole number above zero, so it can be compared,
 * stored and used as a key. Once the body is removed it names nothing again,
 * unless the world is restored to an earlier snapshot.
 *
 * Its type keeps a tag or an index from being taken for one. A handle that you
 * have kept in a typed array needs `as BodyId`.
 */
export type BodyId = number & { readonly [BODY_ID]: true };

declare const BODY_ID: unique symbol;

/** Converts handles to and from the form that every language shares. */
export const BodyId = Object.freeze({
  /** The 64 bits that Rust's `BodyId::to_bits` gives for the same body. */
  toBits(id: BodyId): bigint {
    return begin().add(writeBodyId, id).run("body_id_to_bits").bigint();
  },

  /** The handle that gave these bits. */
  fromBits(bits: bigint): BodyId {
    if (typeof bits !== "bigint" || BigInt.asUintN(64, bits) !== bits) {
      throw check.wrongType(bits, "the bits", "a bigint of 64 bits");
    }
    const high = Number(bits >> 32n);
    const low = Number(BigInt.asUintN(32, bits));
    return readBodyId(begin().word(high).word(low).run("body_id_from_bits"));
  },
});

export function checkBodyId(id: BodyId): BodyId {
  if (!Number.isInteger(id) || id < 1) {
    throw check.wrongType(id, "the body", "a handle from `insert`");
  }
  return id;
}

export function writeBodyId(call: Call, id: BodyId): void {
  call.word(checkBodyId(id));
}

export function readBodyId(reply: Reply): BodyId {
  return reply.number() as BodyId;
}

/**
 * A set of the 32 collision layers, with a bit for each: join sets with `|`. Two
 * bodies meet only if each one's mask holds a layer of the other.
 */
export type Layers = number;

export const Layers: {
  /** No layer. */
  readonly NONE: Layers;
  /** Every layer, which is a new body's mask. */
  readonly ALL: Layers;
  /** Layer 0, which a new body is on. */
  readonly DEFAULT: Layers;
  /** The layer with this number, from 0 to 31. */
  single(number: number): Layers;
} = Object.freeze({
  NONE: 0,
  ALL: 0xffff_ffff,
  DEFAULT: 1,
  single: (number: number) =>
    2 ** check.whole(number, "the layer's number", [0, 31]),
});

/** `|` and `~` give a negative number for a set that has the last layer. */
const LAYER_BITS: check.Range = [check.I32[0], check.U32[1]];

export function checkLayers(layers: Layers): Layers {
  return check.whole(layers, "the set of layers", LAYER_BITS) >>> 0;
}

export function writeLayers(call: Call, layers: Layers): void {
  call.word(checkLayers(layers));
}

const TAGS: check.Range = [0, Number.MAX_SAFE_INTEGER];

export function checkTag(tag: number): number {
  return check.whole(tag, "the tag", TAGS);
}

/** What is in a cell: nothing, a full square, or a number from `addTile`. */
export type Tile = number;

export const Tile: {
  /** Nothing. */
  readonly EMPTY: Tile;
  /** The whole cell. */
  readonly FULL: Tile;
} = Object.freeze({ EMPTY: 0, FULL: 1 });

export function writeTile(call: Call, tile: Tile): void {
  call.whole(tile, "the tile", check.U16);
}
