// What a level holds. `wasm/levels/src/scene.rs` writes the fields in the order
// that they are read here.

import type { Body } from "../body.js";
import * as check from "../check.js";
import type { BodyId, Tile } from "../numbers.js";
import {
  type Point,
  readRect,
  readVec2,
  type Rect,
  toVec2,
  type Vec2,
} from "../points.js";
import type { Reply } from "../wire.js";
import { World } from "../world/world.js";

/** What an editor says about a thing. Whatever it does not say is empty. */
export interface Label {
  name: string;
  /** Tiled's class, an LDtk entity's identifier, or an IntGrid value's name. */
  class: string;
  /** Its layer, after its groups or its LDtk level: "Cave/Walls". */
  layer: string;
  /** Its custom properties or fields, as text. A list is JSON. */
  properties: Partial<Record<string, string>>;
}

/** A body with its label. */
export interface Entry {
  label: Label;
  body: Body;
  /** For a tile grid, the labels of the tiles that have a class or properties. */
  tiles: Map<Tile, Label>;
}

/** A place with a label, such as a spawn point. */
export interface Marker {
  label: Label;
  /** The point, or the middle of the object. */
  position: Vec2;
  /** The box around the object. A point's has no size. */
  bounds: Rect;
}

/** A level of an LDtk project, or a map of a Tiled world. */
export interface Level {
  /** The name by which `Loader.level` reads it alone. */
  name: string;
  /** Its rectangle in the scene. */
  bounds: Rect;
}

/** A warning, with a kind that a program can match. */
export interface Diagnostic {
  /** A name such as "several-sources". */
  kind: string;
  /** The words, for people. They may change from one version to the next. */
  message: string;
  /** Selectors for the things that are in doubt. */
  subjects: string[];
  /** The selectors that the message offers. */
  suggestions: string[];
}

/** The bodies that a scene has in a world. */
export class Instance {
  /** A handle for each of the scene's entries, in order. */
  readonly ids: BodyId[] = [];
  /** How far they were moved. Add it to the position of a marker. */
  readonly offset: Vec2;

  /** @internal */
  constructor(offset: Point) {
    const { x, y } = toVec2(offset, "the offset");
    this.offset = { x: Math.fround(x), y: Math.fround(y) };
  }

  /** Removes those of the bodies that are still in the world. */
  removeFrom(world: World): void {
    check.instance(world, "the world", World, "a World");
    for (const id of this.ids) {
      if (world.contains(id)) {
        world.remove(id);
      }
    }
  }
}

/** What a file holds: bodies, and markers such as spawn points. */
export class Scene {
  /** The box around every body and marker as they were read, if there is any. */
  readonly bounds: Rect | null;
  /** The bodies, in the file's order. */
  readonly entries: Entry[];
  /** Points, and the objects of a level that were not chosen to collide. */
  readonly markers: Marker[];
  /** Pairs of entries that pass through each other, by their places. */
  readonly ignored: [number, number][];
  /** The levels of an LDtk project, or the maps of a Tiled world. */
  readonly levels: Level[];
  /** What was taken as solid, one-way or a sensor, and why. */
  readonly choices: string[];
  /** What is in doubt, and what was repaired or left out. */
  readonly warnings: string[];
  /** The same warnings, each with a kind. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(reply: Reply, bodies: World) {
    this.bounds = reply.option(readRect);
    this.entries = reply.list(() => readEntry(reply, bodies));
    this.markers = reply.list(readMarker);
    this.ignored = reply.list(() => [reply.number(), reply.number()]);
    this.levels = reply.list(readLevel);
    this.choices = reply.list(readText);
    this.warnings = reply.list(readText);
    this.diagnostics = reply.list(readDiagnostic);
  }

  /** The first marker with this name or class, letter case aside. */
  marker(name: string): Marker | null {
    return this.markers.find(({ label }) => isCalled(label, name)) ?? null;
  }

  /** The place of the first entry with this name or class, letter case aside. */
  indexOf(name: string): number | null {
    const index = this.entries.findIndex(({ label }) => isCalled(label, name));
    return index < 0 ? null : index;
  }

  /** A world of its bodies, and their handles in the order of `entries`. */
  toWorld(): [world: World, ids: BodyId[]] {
    const world = new World();
    return [world, this.insertInto(world).ids];
  }

  /** Adds its bodies to a world, moved by `offset`. If one is refused, none stays. */
  insertInto(world: World, offset: Point = [0, 0]): Instance {
    check.instance(world, "the world", World, "a World");
    const instance = new Instance(offset);
    const { ids } = instance;
    try {
      for (const { body } of this.entries) {
        ids.push(world.insert(shifted(body, instance.offset)));
      }
      for (const [a, b] of this.ignored) {
        world.setIgnored(ids[a], ids[b], true);
      }
    } catch (error) {
      instance.removeFrom(world);
      throw error;
    }
    return instance;
  }
}

function shifted(body: Body, offset: Vec2): Body {
  // Adding zero would turn -0 into 0, and so change a world's hash.
  if (offset.x === 0 && offset.y === 0) {
    return body;
  }
  const { pose } = body;
  return body.at(pose.withPosition([pose.x + offset.x, pose.y + offset.y]));
}

function isCalled(label: Label, name: string): boolean {
  const wanted = check.text(name, "the name").toLowerCase();
  return [label.name, label.class].some((own) => own.toLowerCase() === wanted);
}

function readText(reply: Reply): string {
  return reply.text();
}

function readLabel(reply: Reply): Label {
  return {
    name: reply.text(),
    class: reply.text(),
    layer: reply.text(),
    properties: Object.fromEntries(
      reply.list((): [string, string] => [reply.text(), reply.text()]),
    ),
  };
}

function readEntry(reply: Reply, bodies: World): Entry {
  return {
    label: readLabel(reply),
    body: bodies.body(reply.number() as BodyId),
    tiles: new Map(reply.list(() => [reply.number(), readLabel(reply)])),
  };
}

function readMarker(reply: Reply): Marker {
  return {
    label: readLabel(reply),
    position: readVec2(reply),
    bounds: readRect(reply),
  };
}

function readLevel(reply: Reply): Level {
  return { name: reply.text(), bounds: readRect(reply) };
}

function readDiagnostic(reply: Reply): Diagnostic {
  return {
    kind: reply.text(),
    message: reply.text(),
    subjects: reply.list(readText),
    suggestions: reply.list(readText),
  };
}
