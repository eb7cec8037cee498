// `digest.rs` of the Rust replay. Each function here adds one kind of result, so a
// field that is missing or misnamed in JavaScript changes the hash.

import { BodyId, EncounterKind, EventKind, Relation } from "hairline2d";

const bits = new DataView(new ArrayBuffer(8));

export class Digest {
  hash = 0xcbf29ce484222325n;

  addWord(word) {
    const product = BigInt.asUintN(64, (this.hash ^ word) * 0x100000001b3n);
    this.hash = BigInt.asUintN(64, product << 29n) | (product >> 35n);
  }

  add(kind, value) {
    kind(this, value);
  }
}

export function number(digest, value) {
  bits.setFloat64(0, value);
  digest.addWord(bits.getBigUint64(0));
}

export function id(digest, value) {
  digest.addWord(BodyId.toBits(value));
}

const variant = (choices) => (digest, value) =>
  number(digest, Object.values(choices).indexOf(value));

export const flag = variant([false, true]);

export const list = (kind) => (digest, items) => {
  number(digest, items.length);
  items.forEach((item) => kind(digest, item));
};

export const option = (kind) => (digest, value) =>
  list(kind)(digest, value === null ? [] : [value]);

const struct = (fields) => (digest, value) => {
  for (const [name, kind] of Object.entries(fields)) {
    kind(digest, value[name]);
  }
};

export const relation = variant(Relation);
export const vec2 = struct({ x: number, y: number });
export const pose = struct({ position: vec2, cos: number, sin: number });
export const rect = struct({ min: vec2, max: vec2 });
const cell = (digest, { x, y }) => list(number)(digest, [x, y]);
const part = struct({ member: number, index: number, cell: option(cell) });
const parts = { partA: part, partB: part };
const interval = struct({ min: number, max: number });
const ids = list(id);

export const outline = struct({
  points: list(vec2),
  holes: list(list(vec2)),
  isClosed: flag,
  radius: number,
  member: number,
});
export const contact = struct({
  normal: vec2,
  depth: number,
  ...parts,
  isShortest: flag,
});
export const contactPoint = struct({
  point: vec2,
  normal: vec2,
  depth: number,
  ...parts,
});
export const axis = struct({
  direction: vec2,
  a: interval,
  b: interval,
  gap: number,
});
export const hit = struct({
  time: number,
  normal: vec2,
  point: vec2,
  position: vec2,
  startedInside: flag,
  part,
  ownPart: part,
});
export const impact = struct({
  time: number,
  normal: vec2,
  point: vec2,
  poseA: pose,
  poseB: pose,
  startedInside: flag,
  ...parts,
  isCutShort: flag,
});
export const bodyHit = struct({ body: id, hit });
export const nearest = struct({ body: id, distance: number });
export const contactPair = struct({ a: id, b: id, contact, isSensor: flag });
export const event = struct({
  kind: variant(EventKind),
  a: id,
  b: id,
  isSensor: flag,
  contact,
});
export const encounter = struct({
  kind: variant(EncounterKind),
  mover: id,
  target: id,
  hit: option(hit),
});
const crush = struct({ body: id, pressedBy: id, blockedBy: id });
export const moved = struct({
  position: vec2,
  hits: list(bodyHit),
  sensors: ids,
  entered: ids,
  exited: ids,
  correctedBy: option(vec2),
  freedBy: option(vec2),
  crush: option(crush),
  isCutShort: flag,
});
export const pushed = struct({
  moved,
  shoved: ids,
  crushed: ids,
  crushCauses: list(crush),
});
export const turned = struct({
  pose,
  stoppedBy: option(id),
  crush: option(crush),
  isCutShort: flag,
});
export const separated = struct({
  stuck: list(ids),
  crushCauses: list(crush),
  isCutShort: flag,
});
export const walked = struct({
  moved,
  floor: option(bodyHit),
  wall: option(bodyHit),
  ceiling: option(bodyHit),
  floorMotion: vec2,
  isCrushed: flag,
  shoved: ids,
});
