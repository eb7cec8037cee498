// When objects in WebAssembly memory are freed, so that users never have to.
//
// A finalizer frees an object once its handle has been collected. That falls
// short in two ways, and this file makes up for both.
//
// - The collector sees only the small handle, and is in no hurry. So for what is
//   allocated in WebAssembly, as much *ballast* is allocated where it can see it.
// - Finalizers run only between tasks, so a long loop would free nothing. Such a
//   loop *parks* the objects that it made and is no longer using: each is saved as
//   bytes on its handle, where the collector can take it, and freed. A handle that
//   is used again brings its object back, with the same bits.

/// <reference lib="esnext.disposable" preserve="true" />

import { core } from "./core.js";
import { Call, type Reply } from "./wire.js";

/** How much one task may allocate before it parks. No frame comes near it. */
const PARKING_BYTES = 16 * 2 ** 20;

/** About what a handle takes in JavaScript's own heap. */
const HANDLE_BYTES = 128;

/** Less growth than this waits for more, so that ballast comes in few pieces. */
const BALLAST_BYTES = 2 ** 20;

/** No object has this key. */
const NO_KEY = 0;

/** The handles that this task has made, which have no finalizer yet. */
let young: Handle[] = [];
let isTimerSet = false;
let isParkingDue = false;

/** Memory in use beyond this is growth that nothing has been done about. */
let accountedBytes = 0;

function growth(): number {
  return core.exports.bytes_in_use() - accountedBytes;
}

function resetGrowth(): void {
  accountedBytes = core.exports.bytes_in_use();
}

/** Does work whose use of memory says nothing of how fast garbage is made. */
function withoutGrowth(work: () => void): void {
  const before = growth();
  work();
  accountedBytes += growth() - before;
}

const finalizers = new FinalizationRegistry<number>((key) => {
  withoutGrowth(() => {
    core.exports.release(key);
  });
});

function endTask(): void {
  for (const handle of young) {
    handle.addFinalizer();
  }
  young = [];
  isTimerSet = false;

  const bytes = growth();
  if (bytes >= BALLAST_BYTES) {
    // With a finalizer of its own, it lasts until the same full collection that
    // finds the handles. Its pages are never touched.
    finalizers.register(
      new ArrayBuffer(Math.min(bytes, PARKING_BYTES)),
      NO_KEY,
    );
  }
  if (bytes >= BALLAST_BYTES || bytes < 0) {
    resetGrowth();
  }
}

function addYoung(handle: Handle): void {
  young.push(handle);
  if (!isTimerSet) {
    isTimerSet = true;
    setTimeout(endTask);
  }
}

function parkIdleObjects(): void {
  // Snapshots share their level, and their bytes do not. Once parking takes far
  // more room than it frees, the rest are left to their finalizers.
  let room = 4 * PARKING_BYTES;
  const candidates = young;
  young = [];
  for (const handle of candidates) {
    if (handle.takeUse()) {
      young.push(handle);
    } else if (room > 0) {
      room -= handle.park();
    } else {
      handle.addFinalizer();
    }
  }
  resetGrowth();
}

/** Starts a call of the main module. */
export function begin(): Call {
  // This waits until now because it would overwrite a reply that is being read.
  if (isParkingDue) {
    isParkingDue = false;
    parkIdleObjects();
  }
  return new Call(core);
}

/** Owns one object in WebAssembly memory. */
export class Handle {
  #key: number;
  #parked: Uint8Array | null = null;
  #wasUsed = true;
  #hasFinalizer = false;
  readonly #what: string;

  /** Takes a new object's key from a reply. `what` is its name in messages. */
  constructor(reply: Reply, what: string) {
    this.#key = reply.number();
    this.#what = what;
    // Frameworks that wrap state in proxies leave a sealed object alone, and a
    // proxy would not have the private fields.
    Object.preventExtensions(this);
    addYoung(this);
    accountedBytes -= HANDLE_BYTES;
    isParkingDue ||= growth() > PARKING_BYTES;
  }

  /** The key to put in a call. */
  key(): number {
    if (this.#key === NO_KEY) {
      this.#revive();
    }
    this.#wasUsed = true;
    return this.#key;
  }

  /** The key, or one that names nothing if the object is parked or disposed. */
  keyIfPresent(): number {
    return this.#key;
  }

  dispose(): void {
    if (this.#hasFinalizer) {
      finalizers.unregister(this);
    } else if (young.at(-1) === this) {
      young.pop();
    }
    core.exports.release(this.#key);
    this.#key = NO_KEY;
    this.#parked = null;
  }

  /** Whether the object has been used since the last time that this was asked. */
  takeUse(): boolean {
    const wasUsed = this.#wasUsed;
    this.#wasUsed = false;
    return wasUsed && this.#key !== NO_KEY;
  }

  addFinalizer(): void {
    if (this.#key !== NO_KEY) {
      this.#hasFinalizer = true;
      finalizers.register(this, this.#key, this);
    }
  }

  /** Parks the object if it can be, and gives the number of bytes that it takes. */
  park(): number {
    if (this.#key === NO_KEY) {
      return 0;
    }
    const reply = new Call(core).word(this.#key).run("park");
    if (!reply.flag()) {
      this.addFinalizer();
      return 0;
    }
    const parked = reply.bytes();
    this.dispose();
    this.#parked = parked;
    return parked.length;
  }

  #revive(): void {
    const parked = this.#parked;
    if (!parked) {
      throw new TypeError(`this ${this.#what} has been disposed`);
    }
    withoutGrowth(() => {
      const call = new Call(core).bytes(parked, "the parked object");
      this.#key = call.run("revive").number();
    });
    this.#parked = null;
    addYoung(this);
  }
}

/**
 * Something that lives in WebAssembly memory. It is freed some time after it is
 * dropped, like any other object. To free it at once, call `dispose` or declare
 * it with `using`.
 */
export abstract class Resource implements Disposable {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  protected constructor(handle: Handle) {
    this.handle = handle;
  }

  /** Frees it now. Using it after that throws, but disposing again does not. */
  dispose(): void {
    this.handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Starts a call whose first argument is this object. @internal */
  begin(): Call {
    return begin().word(this.handle.key());
  }
}
