// The manual's samples run, and pass `tsc --strict` in a user's project.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  app,
  inCheckout,
  inTools,
  node,
  samplesOf,
  writeInApp,
} from "./common.js";

const PAGES = ["docs/javascript.md", "bindings/js/README.md"];
const samples = PAGES.flatMap((page) => samplesOf(page, "js"));

/** A sample that draws needs a browser, and is only type-checked here. */
const needsPage = (sample) => sample.includes("document.");

test("each sample prints what its comments say", () => {
  fs.cpSync(inCheckout("scenes"), `${app}/samples/scenes`, { recursive: true });
  for (const [index, sample] of samples.entries()) {
    if (!needsPage(sample)) {
      const said = Array.from(
        sample.matchAll(/console\.log\(.*; \/\/ (.*)/g),
        ([, text]) => `${text}\n`,
      );
      assert(said.length > 0, sample);
      assert.equal(
        node([writeInApp(`samples/${index}.js`, sample)], `${app}/samples`),
        said.join(""),
        sample,
      );
    }
  }
});

function tsc(folder, sources, compilerOptions) {
  const files = sources.map((source, index) =>
    writeInApp(`${folder}/${index}.ts`, source),
  );
  const config = {
    files,
    compilerOptions: { strict: true, types: [], ...compilerOptions },
  };
  node([
    inTools("typescript/bin/tsc"),
    "-p",
    writeInApp(`${folder}/tsconfig.json`, JSON.stringify(config)),
  ]);
}

test("the samples are strict TypeScript, for Node and for a bundler", () => {
  const options = { target: "es2022", noEmit: true };
  tsc("for-node", samples, { ...options, module: "nodenext" });
  tsc("for-bundler", samples, {
    ...options,
    module: "esnext",
    moduleResolution: "bundler",
  });
});

test("the types need no DOM, refuse mistakes, and work with `using`", () => {
  const source = `
    import { Body, type Contact, Shape, World } from "hairline2d";
    import { Loader, type Scene } from "hairline2d/levels";
    import SAT from "hairline2d/sat";

    function scoped(): Shape {
      using shape = Shape.rect(1, 1);
      return shape;
    }
    export function isDisposed(): boolean {
      try {
        return scoped().area < 0;
      } catch {
        return true;
      }
    }
    export function mistakes(world: World, shape: Shape, polygon: SAT.Polygon): Promise<Scene> {
      // @ts-expect-error A contact may be null.
      const contact: Contact = shape.at([0, 0]).contact(shape.at([0, 0]));
      // @ts-expect-error A shape has to be placed.
      shape.at([0, 0]).overlaps(shape);
      // @ts-expect-error There is no such response.
      world.moveBy(world.insert(new Body(shape)), [0, 0], "slip");
      // @ts-expect-error A tag is no handle.
      world.remove(new Body(shape).tag);
      // @ts-expect-error A body is changed through its world.
      new Body(shape).tag = contact.depth;
      // @ts-expect-error A polygon is no circle.
      SAT.testCircleCircle(polygon, polygon);
      return new Loader().load("level.tmx");
    }`;
  tsc("no-dom", [source], {
    target: "es2022",
    lib: ["es2022"],
    module: "nodenext",
  });
  const script =
    'import { isDisposed } from "./no-dom/0.js"; console.log(isDisposed());';
  assert.equal(node(["--input-type=module", "-e", script]), "true\n");
});

test("CommonJS can require each entry", () => {
  const script = `
    const { Shape } = require("hairline2d");
    const { Loader } = require("hairline2d/levels");
    console.log(Shape.rect(2, 3).area, typeof Loader, new (require("hairline2d/sat").V)(3, 4).len());`;
  assert.equal(node(["--input-type=commonjs", "-e", script]), "6 function 5\n");
});
