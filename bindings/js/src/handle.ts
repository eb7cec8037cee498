// When objects in WebAssembly memory are freed, so that users need not.
//
// A finalizer frees an object once its handle has been collected. That falls
// short in two ways, and this file makes up for both.
//
// - The collector sees only the small handle, and is in no hurry. So for what is
//   allocated in WebAssembly, a buffer as large is allocated where it can see it.
// - Finalizers run only between tasks, so a long loop would free nothing. Such a
//   loop *evicts* the objects that it made and is no longer using: each is saved as
//   bytes on its handle, where the collector can take it, and freed. A handle that
//   is used again reloads its object, with the same bits.

import { core } from "./core.js";
import { Call, type Reply } from "./wire.js";

/**
 * A task evicts each time that it has allocated this much. An object has to be
 * idle for a whole such round, so only a task that allocates twice as much loses any.
 */
const ROUND_BYTES = 32 * 2 ** 20;

/** About what a handle takes in JavaScript's own heap. */
const HANDLE_BYTES = 128;

/** The collector is told of growth in pieces of at least this size. */
const PRESSURE_BYTES = 2 ** 20;

/** No object has this key. */
export const NO_KEY = 0;

/** The handles that this task has made, which have no finalizer yet. */
let recent: Handle[] = [];
let isTimerSet = false;
let isEvictionDue = false;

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
  for (const handle of recent) {
    handle.addFinalizer();
  }
  recent = [];
  isTimerSet = false;

  const bytes = growth();
  if (bytes >= PRESSURE_BYTES) {
    // With a finalizer of its own, it lasts until the same full collection that
    // finds the handles. Its pages are never touched.
    finalizers.register(new ArrayBuffer(Math.min(bytes, ROUND_BYTES)), NO_KEY);
  }
  if (bytes >= PRESSURE_BYTES || bytes < 0) {
    resetGrowth();
  }
}

function addRecent(handle: Handle): void {
  recent.push(handle);
  if (!isTimerSet) {
    isTimerSet = true;
    setTimeout(endTask);
  }
}

function evictIdleObjects(): void {
  // Finding out that an object's bytes are too many takes as long as saving it, so
  // one refusal stands for the rest of its kind.
  const refusedKinds = new Set<string>();
  const candidates = recent;
  recent = [];
  for (const handle of candidates) {
    if (handle.clearUsedFlag()) {
      recent.push(handle);
    } else if (refusedKinds.has(handle.kind) || !handle.evict()) {
      refusedKinds.add(handle.kind);
      handle.addFinalizer();
    }
  }
  resetGrowth();
}

/** Starts a call of the main module. */
export function begin(): Call {
  // This waits until now because it would overwrite a reply that is being read.
  if (isEvictionDue) {
    isEvictionDue = false;
    evictIdleObjects();
  }
  return new Call(core);
}

/** Owns one object in WebAssembly memory. */
export class Handle {
  #key: number;
  #evicted: Uint8Array | null = null;
  #wasUsed = true;
  #hasFinalizer = false;
  readonly #maxEvictedBytes: number;

  /**
   * Takes a new object's key from a reply. `kind` is its name in messages. It is
   * evicted only if its bytes are no more than `maxEvictedBytes`.
   */
  constructor(
    reply: Reply,
    readonly kind: string,
    maxEvictedBytes: number,
  ) {
    this.#key = reply.number();
    this.#maxEvictedBytes = maxEvictedBytes;
    // A proxy would not have the private fields. Frameworks that wrap state in
    // proxies leave an object alone if it cannot be extended.
    Object.preventExtensions(this);
    addRecent(this);
    accountedBytes -= HANDLE_BYTES;
    isEvictionDue ||= growth() > ROUND_BYTES;
  }

  /** The key to put in a call. It is good until the next `begin`. */
  key(): number {
    if (this.#key === NO_KEY) {
      this.#reload();
    }
    this.#wasUsed = true;
    return this.#key;
  }

  /** The key, or `NO_KEY` if the object is evicted or disposed. */
  keyIfPresent(): number {
    return this.#key;
  }

  dispose(): void {
    if (this.#hasFinalizer) {
      finalizers.unregister(this);
    } else if (recent.at(-1) === this) {
      recent.pop();
    }
    core.exports.release(this.#key);
    this.#key = NO_KEY;
    this.#evicted = null;
  }

  /** Says whether the object has been used since the flag was last cleared. */
  clearUsedFlag(): boolean {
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

  /** Says whether the object is now out of WebAssembly memory. */
  evict(): boolean {
    if (this.#key === NO_KEY) {
      return true;
    }
    const reply = new Call(core).word(this.#key).run("save_object");
    const bytes = reply.flag() ? reply.bytes() : null;
    if (!bytes || bytes.length > this.#maxEvictedBytes) {
      return false;
    }
    this.dispose();
    this.#evicted = bytes;
    return true;
  }

  #reload(): void {
    const bytes = this.#evicted;
    if (!bytes) {
      throw new TypeError(`this ${this.kind} has been disposed`);
    }
    withoutGrowth(() => {
      const call = new Call(core).bytes(bytes, "the saved object");
      this.#key = call.run("load_object").number();
    });
    this.#evicted = null;
    addRecent(this);
  }
}
