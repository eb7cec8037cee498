// Checks of the types of arguments. Each gives the value back, or throws an
// error that calls it `name`. Whether a number is finite is left to the library.

const MAX_QUOTED_LENGTH = 40;

function describe(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.slice(0, MAX_QUOTED_LENGTH));
  }
  if (typeof value === "bigint") {
    return `${value}n`;
  }
  if (typeof value === "function") {
    return "a function";
  }
  if (Array.isArray(value)) {
    return `an array of length ${value.length}`;
  }
  if (typeof value === "object" && value !== null) {
    const kind = (value as { constructor?: { name: string } }).constructor;
    return `an instance of ${kind?.name ?? "Object"}`;
  }
  return String(value);
}

export function wrongType(value: unknown, name: string, wanted: string): Error {
  return new TypeError(
    `${name} is ${describe(value)}, and has to be ${wanted}`,
  );
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") {
    throw wrongType(value, name, "a number");
  }
  return value;
}

export type Range = readonly [least: number, greatest: number];

export const U8: Range = [0, 2 ** 8 - 1];
export const U16: Range = [0, 2 ** 16 - 1];
export const U32: Range = [0, 2 ** 32 - 1];
export const I32: Range = [-(2 ** 31), 2 ** 31 - 1];

export function whole(value: unknown, name: string, range: Range): number {
  const given = number(value, name);
  if (!Number.isInteger(given) || given < range[0] || given > range[1]) {
    const wanted = `a whole number from ${range[0]} to ${range[1]}`;
    throw new RangeError(`${name} is ${given}, and has to be ${wanted}`);
  }
  return given;
}

export function flag(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") {
    throw wrongType(value, name, "true or false");
  }
  return value;
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw wrongType(value, name, "a string");
  }
  return value;
}

/** The contents of a file or a message. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function bytes(
  value: unknown,
  name: string,
  wanted = "a Uint8Array or an ArrayBuffer",
): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  // `instanceof` would refuse a buffer from another frame.
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") {
    return new Uint8Array(value as ArrayBuffer);
  }
  throw wrongType(value, name, wanted);
}

export function list<T>(value: Iterable<T>, name: string): readonly T[] {
  if (Array.isArray(value)) {
    return value as T[];
  }
  const given: unknown = value;
  if (typeof given !== "object" || !given || !(Symbol.iterator in given)) {
    throw wrongType(value, name, "an array or another iterable");
  }
  return Array.from(value);
}

export function pair<T extends readonly [unknown, unknown]>(
  value: T,
  name: string,
): T {
  if (!Array.isArray(value) || (value as unknown[]).length !== 2) {
    throw wrongType(value, name, "an array of length 2");
  }
  return value;
}

export function choice<T>(value: T, name: string, choices: readonly T[]): T {
  if (!choices.includes(value)) {
    throw wrongType(value, name, `one of ${choices.map(describe).join(", ")}`);
  }
  return value;
}

/** `wanted` names the class, since a minifier may rename it. */
export function instance<T>(
  value: T,
  name: string,
  kind: { [Symbol.hasInstance](value: unknown): boolean },
  wanted: string,
): T {
  if (!(value instanceof kind)) {
    throw wrongType(value, name, wanted);
  }
  return value;
}

/** Refuses a key that is not `known`, since a misspelt one would do nothing. */
export function options<T extends object>(
  value: T,
  known: readonly (keyof T & string)[],
): T {
  const given: unknown = value;
  if (typeof given !== "object" || !given) {
    throw wrongType(value, "the argument for options", "an object");
  }
  for (const key in value) {
    choice<string>(key, "an option's name", known);
  }
  return value;
}
