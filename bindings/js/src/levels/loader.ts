// Choosing what collides in a level, and reading it.

import * as check from "../check.js";
import { type Facing, FACINGS } from "../choices.js";
import { checkLayers, checkTag, type Layers } from "../numbers.js";
import type { Call } from "../wire.js";
import { beginLevels, withBodies } from "./module.js";
import { Scene } from "./scene.js";
import {
  bytesOf,
  type FileContents,
  ONLY_ONE_FILE,
  type ReadFile,
  sourceOf,
  type UrlLike,
} from "./source.js";

/** A call of one of the loader's methods: its name, and then its arguments. */
type Step = readonly [method: string, ...values: (string | number)[]];

/** The bytes of each file that has been read, or why there are none. */
type Files = Map<string, Uint8Array | string>;

/** So many files are read at once. A large world could run out of descriptors. */
const PARALLEL_READS = 32;

/**
 * Reads a Tiled map or world, an LDtk project or a scene, going by its contents.
 *
 * A selector is text such as `"layer=Walls"`, `"class=coin"` or `"property=solid"`.
 * Without one for `solid`, the usual conventions say what is: see `Scene.choices`.
 * Each method that makes a choice gives a changed copy of the loader.
 */
export class Loader {
  private steps: readonly Step[] = [];

  /** Takes what matches as the area to stay in. All around it becomes solid. */
  walkable(selector: string): Loader {
    return this.with("walkable", checkSelector(selector));
  }

  /** Takes what matches as solid, in place of the conventions. */
  solid(selector: string): Loader {
    return this.with("solid", checkSelector(selector));
  }

  /** Takes what matches as solid from above only. */
  oneWay(selector: string): Loader {
    return this.with("oneWay", checkSelector(selector));
  }

  /** Takes what matches as solid on one side only. */
  oneWayFacing(selector: string, side: Facing): Loader {
    const index = FACINGS.indexOf(check.choice(side, "the side", FACINGS));
    return this.with("oneWayFacing", checkSelector(selector), index);
  }

  /** Takes what matches as sensors, one to each object or tile. */
  sensor(selector: string): Loader {
    return this.with("sensor", checkSelector(selector));
  }

  /** Like `sensor`, but neighbouring tiles become one body, such as a ladder. */
  joinedSensor(selector: string): Loader {
    return this.with("joinedSensor", checkSelector(selector));
  }

  /** Takes what matches as movable bodies, such as crates. */
  movable(selector: string): Loader {
    return this.with("movable", checkSelector(selector));
  }

  /** Takes what matches as kinematic bodies, such as lifts. */
  kinematic(selector: string): Loader {
    return this.with("kinematic", checkSelector(selector));
  }

  /** Gives a tag to each body that matches. */
  withTag(selector: string, tag: number): Loader {
    return this.with("withTag", checkSelector(selector), checkTag(tag));
  }

  /** Puts each body that matches on these collision layers. */
  withLayers(selector: string, layers: Layers): Loader {
    const bits = checkLayers(layers);
    return this.with("withLayers", checkSelector(selector), bits);
  }

  /** Gives each tile the properties `tile`, with its number, and `tileset`. */
  withTileNumbers(): Loader {
    return this.with("withTileNumbers");
  }

  /** Reads only this level of an LDtk project, or this map of a Tiled world. */
  level(name: string): Loader {
    return this.with("level", check.text(name, "the name"));
  }

  /** Reads only the levels of an LDtk project that have this `worldDepth`. */
  worldDepth(depth: number): Loader {
    return this.with("worldDepth", check.whole(depth, "the depth", check.I32));
  }

  /**
   * Takes the defaults of Tiled's classes from a `.tiled-project`. With a level
   * that is fetched, the path is from the root of its site.
   */
  project(path: string): Loader {
    return this.with("project", check.text(path, "the path"));
  }

  /**
   * Reads a level, and the files that it refers to. A string is a path in Node, and
   * is fetched in a browser. It rejects with a `LoadError` that names the file.
   */
  async load(location: string | UrlLike): Promise<Scene> {
    const { path, read } = sourceOf(location);
    return this.loadWith(path, read);
  }

  /**
   * Like `load`, with your own source of files. It is asked for `path` first, and
   * later paths are relative to the same place. It throws for one that is missing.
   */
  async loadWith(path: string, read: ReadFile): Promise<Scene> {
    if (typeof read !== "function") {
      throw check.wrongType(read, "the source of files", "a function");
    }
    if (check.text(path, "the path").includes("://")) {
      throw check.wrongType(path, "the path", "no URL; for one, use `load`");
    }
    const files: Files = new Map();
    // Each attempt names all the files that it can, so there are only a few.
    for (;;) {
      const outcome = this.attempt(path, files);
      if (outcome instanceof Scene) {
        return outcome;
      }
      while (outcome.length > 0) {
        const batch = outcome.splice(-PARALLEL_READS);
        await Promise.all(
          batch.map((wanted) => fetchInto(files, wanted, read)),
        );
      }
    }
  }

  /** Reads, without waiting, a file that needs no others. */
  loadBytes(contents: FileContents): Scene {
    const path = "<bytes>";
    const files: Files = new Map([[path, bytesOf(contents, "the level")]]);
    for (;;) {
      const outcome = this.attempt(path, files);
      if (outcome instanceof Scene) {
        return outcome;
      }
      for (const wanted of outcome) {
        files.set(wanted, ONLY_ONE_FILE);
      }
    }
  }

  private with(...step: Step): Loader {
    const loader = new Loader();
    loader.steps = [...this.steps, step];
    return loader;
  }

  /** The scene, or the paths that are still wanted for it. */
  private attempt(path: string, files: Files): Scene | string[] {
    const call = beginLevels().list(writeStep, this.steps, "the steps");
    call.text(path, "the path").list(writeFile, files, "the files");
    const reply = call.run("load");
    const wanted = reply.list(() => reply.text());
    if (!reply.flag()) {
      return wanted;
    }
    return withBodies(reply, (bodies) => new Scene(reply, bodies));
  }
}

function checkSelector(selector: string): string {
  beginLevels().text(selector, "the selector").run("check_selector");
  return selector;
}

/** A file that cannot be read is not yet a failure: the level may not need it. */
async function fetchInto(
  files: Files,
  path: string,
  read: ReadFile,
): Promise<void> {
  try {
    files.set(path, bytesOf(await read(path), "what was read"));
  } catch (error) {
    files.set(path, error instanceof Error ? error.message : String(error));
  }
}

function writeStep(call: Call, step: Step): void {
  for (const value of step) {
    if (typeof value === "string") {
      call.text(value, "the choice");
    } else {
      call.word(value);
    }
  }
}

function writeFile(call: Call, file: [string, Uint8Array | string]): void {
  const [path, contents] = file;
  call.text(path, "the path");
  if (typeof contents === "string") {
    call.flag(false).text(contents, "the cause");
  } else {
    call.flag(true).bytes(contents, "the file");
  }
}
