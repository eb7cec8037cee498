// Making the package evict, which a user sees only as memory that stays level.

import assert from "node:assert/strict";
import { Shape } from "hairline2d";

export function isEvicted(object) {
  return object._handle.keyIfPresent() === 0;
}

/** Makes shapes until all that is idle now, and can be evicted, has been. */
export function evictAll() {
  const witness = Shape.circle(1);
  for (let count = 0; !isEvicted(witness); count++) {
    assert(count < 10_000, "nothing was evicted");
    Shape.regularPolygon(4000, 1);
  }
}
