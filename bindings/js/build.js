// Builds `dist`: the Rust modules first, and then the TypeScript around them.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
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

function buildModules() {
  const build = ["build", "--locked", "--profile", "wasm", "--target", TARGET];
  cargo([...build, "--package", "hairline-wasm-*"], {
    env: { ...process.env, RUSTFLAGS: "-Ctarget-feature=+simd128" },
  });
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

function buildScripts() {
  const dist = path.join(here, "dist");
  fs.rmSync(dist, { recursive: true, force: true });
  const tsc = path.join(here, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc], { cwd: here, stdio: "inherit" });
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    fs.copyFileSync(path.join(root, licence), path.join(dist, licence));
  }
}

buildModules();
buildScripts();
