// What the tests share. They run in a copy of this folder: see `run.js`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** The folder in which the package is installed. */
export const app = path.resolve(import.meta.dirname, "..");

/** A file of the checkout. */
export function inCheckout(file) {
  return path.join(process.env.HAIRLINE_ROOT, file);
}

/** Writes a file of the app, and gives its path. */
export function writeInApp(file, contents) {
  const whole = path.join(app, file);
  fs.mkdirSync(path.dirname(whole), { recursive: true });
  fs.writeFileSync(whole, contents);
  return whole;
}

/** Runs Node, which has to succeed, and gives what it printed. */
export function node(args, cwd = app) {
  const run = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  assert.equal(run.status, 0, `${args.join(" ")}\n${run.stdout}${run.stderr}`);
  return run.stdout;
}

/** A file of one of the tools. */
export function inTools(file) {
  return path.join(app, "../node_modules", file);
}

/** The hash that the Rust replay gives, and is tested to give. */
export function rustHash() {
  const source = inCheckout("crates/hairline/examples/replay/main.rs");
  const [, digits] = /EXPECTED: u64 = (\w+);/.exec(
    fs.readFileSync(source, "utf8"),
  );
  return BigInt(digits.replaceAll("_", ""));
}

/** The blocks of code in one language on a page of the checkout. */
export function samplesOf(page, language) {
  const text = fs.readFileSync(inCheckout(page), "utf8");
  const blocks = text.matchAll(
    new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
  );
  return Array.from(blocks, ([, code]) => code);
}

export function assertNear(actual, expected, tolerance = 1e-4) {
  assert(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected}`,
  );
}
