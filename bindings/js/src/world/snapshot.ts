// Saved worlds.

import type { Bytes } from "../check.js";
import { core } from "../core.js";
import { begin } from "../handle.js";
import { Resource } from "../resource.js";
import { type Call, Reply } from "../wire.js";

/** A world as it was at one moment, for rollback, replays and saved games. */
export class Snapshot extends Resource {
  private constructor(reply: Reply, maxEvictedBytes: number) {
    if (!(reply instanceof Reply)) {
      throw new TypeError("make a snapshot with a world's `snapshot`");
    }
    super(reply, "snapshot", maxEvictedBytes);
  }

  /** `call` has the world to save. @internal */
  static _take(call: Call): Snapshot {
    const before = core.exports.bytes_in_use();
    const reply = call.run("world_snapshot");
    // It shares its level, and its bytes would not. Evicting it has to save room.
    return new Snapshot(reply, core.exports.bytes_in_use() - before);
  }

  /** Reads what `toBytes` gave, in any language. It may throw a `DecodeError`. */
  static fromBytes(bytes: Bytes): Snapshot {
    const call = begin().bytes(bytes, "the saved snapshot");
    return new Snapshot(call.run("snapshot_from_bytes"), Infinity);
  }

  /** The snapshot as bytes, for a saved game or for a player who joins late. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this._begin().run("snapshot_to_bytes").bytes();
  }

  /** `JSON.stringify` would save nothing, and not say so. @internal */
  toJSON(): never {
    throw new TypeError("save a snapshot with its `toBytes`");
  }
}
