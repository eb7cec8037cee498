// Starts the playground, and makes up for what miniquad's gl.js leaves out.
"use strict";

/** One byte past what the loader takes, so that it gives its own refusal. */
const MAX_FILE_BYTES = 256 * 1024 * 1024 + 1;

// gl.js asks for a context with no options, and gets the one that exists. With
// an alpha channel, the page behind would shine through every tinted fill.
canvas.getContext("webgl", { alpha: false });

// gl.js reads Date.now(), whose whole milliseconds are longer than most frames
// of collision take.
importObject.env.now = () =>
  (performance.timeOrigin + performance.now()) / 1000;

// gl.js listens to the canvas alone, and would miss a release outside it.
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
});

// Nor does it see a key released once the focus has left for a page around it.
canvas.addEventListener("blur", () => wasm_exports?.focus(false));

/**
 * Copies bytes into the program's memory, which then owns them.
 * @param {Uint8Array} bytes
 * @returns {number} Their address.
 */
function handOver(bytes) {
  const address = wasm_exports.allocate_vec_u8(bytes.length);
  new Uint8Array(wasm_memory.buffer, address, bytes.length).set(bytes);
  return address;
}

/**
 * Replaces the handler in gl.js, which cuts names that are not ASCII.
 * @param {DragEvent} event
 */
async function dropFiles(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  /** @type {{ name: Uint8Array, bytes: Uint8Array }[]} */
  const files = [];
  for (const file of [...(event.dataTransfer?.files ?? [])]) {
    // A folder cannot be read. It goes in empty, and the program says that it
    // is no level.
    const buffer = await file
      .slice(0, MAX_FILE_BYTES)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    files.push({
      name: new TextEncoder().encode(file.name),
      bytes: new Uint8Array(buffer),
    });
  }
  wasm_exports.on_files_dropped_start();
  for (const { name, bytes } of files) {
    wasm_exports.on_file_dropped(
      handOver(name),
      name.length,
      handOver(bytes),
      bytes.length,
    );
  }
  wasm_exports.on_files_dropped_finish();
  canvas.focus();
}

window.addEventListener("drop", dropFiles, { capture: true });

load("hairline-playground.wasm");
