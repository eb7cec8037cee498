// Saved worlds.

import type { Bytes } from "../check.js";
import { begin, Handle, Resource } from "../handle.js";
import type { Reply } from "../wire.js";

/** A world as it was at one moment, for rollback, replays and saved games. */
export class Snapshot extends Resource {
  /** @internal */
  constructor(reply: Reply) {
    super(new Handle(reply, "snapshot"));
  }

  /** Reads what `toBytes` gave, in any language. It may throw a `DecodeError`. */
  static fromBytes(bytes: Bytes): Snapshot {
    const call = begin().bytes(bytes, "the saved snapshot");
    return new Snapshot(call.run("snapshot_from_bytes"));
  }

  /** The snapshot as bytes, for a saved game or for a player who joins late. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.begin().run("snapshot_to_bytes").bytes();
  }
}
