// `World` itself: updates, and what they found. The rest of its methods are in the
// classes that it extends, one to a job.

import * as check from "../check.js";
import type { BodyId } from "../numbers.js";
import type { Call } from "../wire.js";
import { WorldMoves } from "./moves.js";
import * as reports from "./reports.js";
import type { ContactPair, Encounter, Event, Pair } from "./reports.js";
import { Snapshot } from "./snapshot.js";

/**
 * Many bodies, and what is near what. Queries and moves see every change at once.
 * The lists of contacts, events and encounters are those of the last `update`. A
 * call that is refused throws a `WorldError`, and leaves the world as it was.
 */
export class World extends WorldMoves {
  /** Finds the contacts and events of the world as it now stands. */
  update(): void {
    this._begin().run("world_update");
  }

  /** The pairs that touched or overlapped, but for those of two fixed bodies. */
  contacts(): ContactPair[] {
    return this._begin().run("world_contacts").list(reports.readContactPair);
  }

  /** One body's contacts, from its own side: it is always `a`. */
  contactsOf(id: BodyId): ContactPair[] {
    const reply = this._beginWith(id).run("world_contacts_of");
    return reply.list(reports.readContactPair);
  }

  /** The same pairs as `contacts`, without the work of their pushes. */
  pairs(): Pair[] {
    return this._begin().run("world_pairs").list(reports.readPair);
  }

  /** The overlaps that began or ended in the last update. */
  events(): Event[] {
    return this._begin().run("world_events").list(reports.readEvent);
  }

  /** One body's events, from its own side: it is always `a`. */
  eventsOf(id: BodyId): Event[] {
    return this._beginWith(id).run("world_events_of").list(reports.readEvent);
  }

  /**
   * What every move ran into between the last two updates. Events miss a body that
   * was stopped at a wall or went right through a sensor, and these do not.
   */
  encounters(): Encounter[] {
    return this._begin().run("world_encounters").list(reports.readEncounter);
  }

  /** The encounters in which a body was the mover or the target. */
  encountersOf(id: BodyId): Encounter[] {
    const reply = this._beginWith(id).run("world_encounters_of");
    return reply.list(reports.readEncounter);
  }

  /** Whether there were so many encounters that the oldest are missing. */
  get hasDroppedEncounters(): boolean {
    return this._begin().run("world_has_dropped_encounters").flag();
  }

  /** A hash of all that decides how the world goes on, to compare with a peer's. */
  stateHash(): bigint {
    return this._begin().run("world_state_hash").bigint();
  }

  /** Saves everything. Shapes and fixed bodies are shared, and not copied. */
  snapshot(): Snapshot {
    return Snapshot._take(this._begin());
  }

  /** Goes back to a snapshot, which may come from another world. */
  restore(snapshot: Snapshot): void {
    check.instance(snapshot, "the snapshot", Snapshot, "a Snapshot");
    this._begin().key(snapshot._handle).run("world_restore");
  }
}

export function writeWorld(call: Call, world: World): void {
  call.key(check.instance(world, "the world", World, "a World")._handle);
}
