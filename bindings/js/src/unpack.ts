// The modules are carried inside the scripts, so that no bundler or server has to
// be told of them. As plain Base64 they would be over twice the download, even
// through gzip, so they are packed with LZMA. A small module unpacks them.

import { UNPACKER } from "./generated/unpack.js";

/** Where an LZMA file's header gives the unpacked length. */
const LENGTH_OFFSET = 5;

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  reserve(count: number): number;
  unpack(packed: number, count: number, length: number): number;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = characters.charCodeAt(index);
  }
  return bytes;
}

const MODULE = new WebAssembly.Module(fromBase64(UNPACKER));

/** The bytes of a module, from the text that the build made of it. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  // An instance of its own, so that the memory can go afterwards.
  const unpacker = new WebAssembly.Instance(MODULE)
    .exports as unknown as Unpacker;
  const packed = fromBase64(text);
  const input = unpacker.reserve(packed.length);
  new Uint8Array(unpacker.memory.buffer, input).set(packed);
  const length = new DataView(packed.buffer).getUint32(LENGTH_OFFSET, true);
  const output = unpacker.unpack(input, packed.length, length);
  return new Uint8Array(unpacker.memory.buffer, output, length);
}
