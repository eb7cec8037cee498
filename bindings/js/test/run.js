// Packs the package, installs it in an empty folder outside the checkout, and runs
// the tests there. Arguments choose among them: `npm test -- sat memory`.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const source = path.resolve(import.meta.dirname, "..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hairline2d-"));
const app = path.join(scratch, "app");

function npm(cwd, ...args) {
  const stdio = ["ignore", "ignore", "inherit"];
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd,
    stdio,
  });
}

try {
  npm(source, "pack", "--loglevel=warn", "--pack-destination", scratch);
  const [tarball] = fs.readdirSync(scratch);
  fs.mkdirSync(app);
  fs.writeFileSync(path.join(app, "package.json"), '{ "type": "module" }');
  npm(app, "install", "--no-audit", path.join(scratch, tarball));

  // The tools are found one folder up, so the app has the package and no more.
  const tools = path.join(source, "node_modules");
  fs.symlinkSync(tools, path.join(scratch, "node_modules"), "junction");
  for (const folder of ["test", "example", "bench"]) {
    fs.cpSync(path.join(source, folder), path.join(app, folder), {
      recursive: true,
    });
  }

  const names = process.argv.slice(2);
  const files = fs
    .readdirSync(path.join(app, "test"))
    .filter((file) => file.endsWith(".test.js"))
    .filter((file) => names.length === 0 || names.includes(file.split(".")[0]));
  if (files.length === 0) {
    throw new Error(`no test is called ${names.join(" or ")}`);
  }
  const paths = files.map((file) => `test/${file}`);
  execFileSync(process.execPath, ["--test", "--test-reporter=spec", ...paths], {
    cwd: app,
    env: { ...process.env, HAIRLINE_ROOT: path.resolve(source, "../..") },
    stdio: "inherit",
  });
} finally {
  fs.rmSync(scratch, { recursive: true });
}
