// What each entry costs a page: its bytes, and its time to load.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * The gzipped bytes of an entry's script and of all that it imports, as a page
 * with no bundler fetches them.
 * @param {string} entry
 * @returns {number}
 */
export function gzippedSize(entry) {
  // A set's loop also visits what is added on the way.
  const scripts = new Set([import.meta.resolve(entry)]);
  let size = 0;
  for (const script of scripts) {
    const source = fs.readFileSync(new URL(script), "utf8");
    size += gzipSync(source).length;
    for (const [, imported] of source.matchAll(/ from "(\.[^"]+)";/g)) {
      scripts.add(new URL(imported, script).href);
    }
  }
  return size;
}

/**
 * @param {string} entry
 * @returns {number} the least time that a new process takes to import it
 */
function loadTime(entry) {
  const script = `const start = performance.now();
    await import("${entry}");
    console.log(performance.now() - start);`;
  const options = { cwd: import.meta.dirname };
  const times = Array.from({ length: 5 }, () =>
    execFileSync(
      process.execPath,
      ["--input-type=module", "-e", script],
      options,
    ),
  );
  return Math.min(...times.map((time) => Number(`${time}`)));
}

export function downloadRows() {
  console.log("\n| Entry | Gzipped | Loads in |\n| --- | --: | --: |");
  for (const entry of ["hairline2d", "hairline2d/sat", "hairline2d/levels"]) {
    const size = (gzippedSize(entry) / 1000).toFixed(0);
    console.log(
      `| \`${entry}\` | ${size} KB | ${loadTime(entry).toFixed(0)} ms |`,
    );
  }
}
