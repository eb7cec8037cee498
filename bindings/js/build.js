// Builds `dist`: the Rust modules first, and then the TypeScript around them.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build as bundle } from "rolldown";

const TARGET = "wasm32-unknown-unknown";
/**
 * Cargo's arguments for each build. In one build, the features of the modules with
 * `std` would reach those without. The drop-in has to keep up with plain JavaScript
 * on the simplest pairs, so it alone is built for speed.
 */
const BUILDS = [
  ["--package=hairline-wasm-core", "--package=hairline-wasm-unpack"],
  ["--package=hairline-wasm-levels"],
  ["--package=hairline-wasm-sat", "--config=profile.wasm.opt-level=3"],
];
const PACKED_MODULES = ["core", "sat", "levels"];

const here = import.meta.dirname;
const root = path.resolve(here, "../..");

/** @returns {boolean} whether the Rust on the PATH can build for the target */
function hasTarget() {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { cwd: root });
  return fs.existsSync(path.join(`${sysroot}`.trim(), "lib/rustlib", TARGET));
}

/** @returns {string[]} a command that runs a Cargo which has the target */
function findCargo() {
  if (!hasTarget()) {
    spawnSync("rustup", ["target", "add", TARGET], { cwd: root });
  }
  if (hasTarget()) {
    return ["cargo"];
  }
  if (spawnSync("micromamba", ["--version"]).error) {
    throw new Error(`Rust lacks a target: run \`rustup target add ${TARGET}\``);
  }
  const script = 'set -e; . .ci/common; use_oldest_rust; cargo "$@"';
  return ["bash", "-c", script, "cargo"];
}

const [command, ...prefix] = findCargo();

/**
 * @param {string[]} args
 * @param {{ input?: Buffer, env?: NodeJS.ProcessEnv }} [options]
 * @returns {Buffer} what it printed
 */
function cargo(args, options) {
  return execFileSync(command, [...prefix, ...args], {
    cwd: root,
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: Infinity,
    ...options,
  });
}

/**
 * @param {string} name
 * @param {string} constant
 * @param {Buffer} bytes
 */
function embed(name, constant, bytes) {
  // The type keeps the text out of the declarations.
  const source = `export const ${constant}: string = "${bytes.toString("base64")}";\n`;
  fs.writeFileSync(path.join(here, "src/generated", `${name}.ts`), source);
}

/** @returns {void} */
function buildModules() {
  const build = ["build", "--locked", "--profile", "wasm", "--target", TARGET];
  const flags = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=--compress-relocations",
    // A panic only traps, which LLVM finds out too late to drop its arguments.
    "-Cpasses=deadargelim globalopt globaldce mergefunc",
    // The messages of panics name their files.
    `--remap-path-prefix=${os.homedir()}=~`,
  ];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  for (const choices of BUILDS) {
    cargo([...build, ...choices], { env });
  }
  const metadata = cargo(["metadata", "--no-deps", "--format-version", "1"]);
  const folder = JSON.parse(`${metadata}`).target_directory;
  const built = (/** @type {string} */ name) =>
    fs.readFileSync(
      path.join(folder, TARGET, `wasm/hairline_wasm_${name}.wasm`),
    );

  fs.mkdirSync(path.join(here, "src/generated"), { recursive: true });
  embed("unpack", "UNPACKER", built("unpack"));
  for (const name of PACKED_MODULES) {
    const pack = [
      "run",
      "-q",
      "-p",
      "hairline-wasm-unpack",
      "--example",
      "pack",
    ];
    embed(name, "PACKED", cargo(pack, { input: built(name) }));
  }
}

/** @returns {Promise<void>} */
async function buildScripts() {
  const dist = path.join(here, "dist");
  fs.rmSync(dist, { recursive: true, force: true });
  const tsc = path.join(here, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc], { cwd: here, stdio: "inherit" });
  await bundle({
    cwd: here,
    input: {
      index: "src/index.ts",
      "levels/index": "src/levels/index.ts",
      "sat/index": "src/sat/index.ts",
    },
    output: { dir: dist, chunkFileNames: "[name].js", comments: false },
  });
  // SAT.js is also used from CommonJS tools and from plain script tags.
  await bundle({
    cwd: here,
    input: "src/sat/api.ts",
    output: {
      file: path.join(dist, "umd/SAT.js"),
      format: "umd",
      name: "SAT",
      comments: false,
    },
  });
  fs.writeFileSync(
    path.join(dist, "umd/package.json"),
    '{ "type": "commonjs" }\n',
  );
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    fs.copyFileSync(path.join(root, licence), path.join(dist, licence));
  }
}

buildModules();
await buildScripts();
