// What the classes that live in WebAssembly memory have in common. Members that the
// types hide start with an underscore, so that a user's subclass does not clash.

/// <reference lib="esnext.disposable" preserve="true" />

import { begin, Handle } from "./handle.js";
import type { Call, Reply } from "./wire.js";

/**
 * Something that lives in WebAssembly memory. It is freed some time after it is
 * dropped, like any other object. To free it at once, call `dispose` or declare
 * it with `using`.
 */
export abstract class Resource implements Disposable {
  /** @internal */
  readonly _handle: Handle;

  /** See `Handle`. @internal */
  protected constructor(
    reply: Reply,
    kind: string,
    maxEvictedBytes = Infinity,
  ) {
    this._handle = new Handle(reply, kind, maxEvictedBytes);
  }

  /** Frees it now. Using it after that throws, but disposing again does not. */
  dispose(): void {
    this._handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Starts a call whose first argument is this object. @internal */
  _begin(): Call {
    return begin().key(this._handle);
  }
}
