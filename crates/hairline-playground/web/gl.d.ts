// What page.js uses of the globals in miniquad's gl.js.

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: { now: () => number } };
declare const wasm_memory: WebAssembly.Memory;
declare const wasm_exports: {
  allocate_vec_u8(length: number): number;
  focus(hasFocus: boolean): void;
  on_files_dropped_start(): void;
  on_file_dropped(
    name: number,
    nameLength: number,
    bytes: number,
    bytesLength: number,
  ): void;
  on_files_dropped_finish(): void;
};
declare function load(wasmPath: string): void;
