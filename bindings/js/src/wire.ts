// How calls and results cross between JavaScript and WebAssembly. The crate in
// `wasm/wire` is the other side, and describes the format.

import * as check from "./check.js";
import { DecodeError, LoadError, ShapeError, WorldError } from "./errors.js";
import { unpack } from "./unpack.js";

/** In the order of the crate's `ErrorClass`. */
const ERROR_CLASSES = [ShapeError, WorldError, DecodeError, LoadError];

/** What a call with parameters gives if it has nothing to say. */
export const NO_REPLY = 0;

/** What every module exports. */
interface Exports {
  /** Not `WebAssembly.Memory`, which a user's project may have no types for. */
  readonly memory: { readonly buffer: ArrayBuffer };
  reserve_words(count: number): number;
  reserve_bytes(count: number): number;
}

/** A running module. `Direct` lists the exports that have parameters. */
export class Wasm<Direct = unknown> {
  readonly exports: Exports & Direct;
  private view: Float64Array;

  /** It starts at once, so that nobody has to wait for it or set it up. */
  constructor(packed: string) {
    const instance = new WebAssembly.Instance(
      new WebAssembly.Module(unpack(packed)),
    );
    this.exports = instance.exports as unknown as Exports & Direct;
    this.view = new Float64Array(this.exports.memory.buffer);
  }

  /** The whole of its memory, as words. */
  words(): Float64Array {
    // Growing the memory empties every view of it.
    if (this.view.length === 0) {
      this.view = new Float64Array(this.exports.memory.buffer);
    }
    return this.view;
  }

  /** Runs an export that has no parameters, on arguments that it has been sent. */
  run(name: string): Reply {
    const calls = this.exports as unknown as Record<string, () => number>;
    return this.reply(calls[name]());
  }

  /** The reply at an address. If it is a failure, it is thrown. */
  reply(address: number): Reply {
    if (address < 0) {
      const failure = new Reply(this.words(), -address);
      const ErrorClass = ERROR_CLASSES[failure.number()];
      throw new ErrorClass(failure.text());
    }
    return new Reply(this.words(), address);
  }
}

/** Adds one argument to a call. */
export type Writer<T> = (call: Call, value: T) => void;

/** Takes one value from a reply. */
export type Reader<T> = (reply: Reply) => T;

/** Names an object in a module's memory. */
interface Keyed {
  key(): number;
}

/**
 * The arguments of one call. They stay on this side until all are checked, so a
 * bad one changes nothing, and a getter or an iterator may use the library too.
 */
export class Call {
  private readonly words: number[] = [];
  private blobs: Uint8Array[] | undefined;
  private keys: { index: number; owner: Keyed }[] | undefined;

  constructor(private readonly wasm: Wasm) {}

  /** Adds a number that has been checked. */
  word(word: number): this {
    this.words.push(word);
    return this;
  }

  /** Adds an object's key. That is asked for last, since user code may change it. */
  key(owner: Keyed): this {
    const entry = { index: this.words.length, owner };
    if (this.keys) {
      this.keys.push(entry);
    } else {
      this.keys = [entry];
    }
    return this.word(0);
  }

  number(value: number, name: string): this {
    return this.word(check.number(value, name));
  }

  whole(value: number, name: string, range = check.U32): this {
    return this.word(check.whole(value, name, range));
  }

  flag(value: boolean, name = "the flag"): this {
    return this.word(check.flag(value, name) ? 1 : 0);
  }

  choice<T>(value: T, name: string, choices: readonly T[]): this {
    return this.word(choices.indexOf(check.choice(value, name, choices)));
  }

  bytes(value: check.Bytes, name: string): this {
    this.blobs ??= [];
    this.blobs.push(check.bytes(value, name));
    return this;
  }

  text(value: string, name: string): this {
    return this.bytes(new TextEncoder().encode(check.text(value, name)), name);
  }

  add<T>(write: Writer<T>, value: T): this {
    write(this, value);
    return this;
  }

  option<T>(write: Writer<T>, value: T | null | undefined): this {
    if (value === null || value === undefined) {
      return this.word(0);
    }
    return this.word(1).add(write, value);
  }

  list<T>(write: Writer<T>, values: Iterable<T>, name: string): this {
    const items = check.list(values, name);
    const length = items.length;
    this.word(length);
    for (let index = 0; index < length; index++) {
      write(this, items[index]);
    }
    return this;
  }

  /** Sends the arguments to the export with this name. */
  run(name: string): Reply {
    const { wasm, words } = this;
    if (this.keys) {
      for (const { index, owner } of this.keys) {
        words[index] = owner.key();
      }
    }
    const address = wasm.exports.reserve_words(words.length);
    const memory = wasm.words();
    for (let index = 0; index < words.length; index++) {
      memory[address + index] = words[index];
    }
    if (this.blobs) {
      for (const blob of this.blobs) {
        // An address past 2 GiB comes back as a negative number.
        const start = wasm.exports.reserve_bytes(blob.length) >>> 0;
        new Uint8Array(wasm.exports.memory.buffer, start).set(blob);
      }
    }
    return wasm.run(name);
  }
}

/** What a call gave. It has to be read before the module's next call. */
export class Reply {
  constructor(
    private readonly words: Float64Array,
    private next: number,
  ) {}

  number(): number {
    return this.words[this.next++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.number()];
  }

  /** A number of 64 bits, from its high and low halves. */
  bigint(): bigint {
    return (BigInt(this.number()) << 32n) | BigInt(this.number());
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const start = this.number();
    const length = this.number();
    return new Uint8Array(this.words.buffer, start, length).slice();
  }

  text(): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes());
  }

  option<T>(read: Reader<T>): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: Reader<T>): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) {
      items.push(read(this));
    }
    return items;
  }
}
