// The module that reads files, from `wasm/levels`.

import { PACKED } from "../generated/levels.js";
import { Call, type Reply, Wasm } from "../wire.js";
import { Snapshot } from "../world/snapshot.js";
import { World } from "../world/world.js";

const levels = new Wasm(PACKED);

export function beginLevels(): Call {
  return new Call(levels);
}

/**
 * Bodies and shapes come from the other module as the snapshot of a world. This
 * lends `read` that world.
 */
export function withBodies<T>(reply: Reply, read: (world: World) => T): T {
  const snapshot = Snapshot.fromBytes(reply.bytes());
  const world = new World();
  try {
    world.restore(snapshot);
    return read(world);
  } finally {
    world.dispose();
    snapshot.dispose();
  }
}
