// Where a level's files come from: the disk in Node, and `fetch` elsewhere.

import * as check from "../check.js";

/** The contents of a file. Text is taken as UTF-8. */
export type FileContents = check.Bytes | string;

/** Gives the contents of the file at a path. */
export type ReadFile = (path: string) => FileContents | Promise<FileContents>;

/** A URL, spelt out so that a program needs neither the DOM's types nor Node's. */
export interface UrlLike {
  readonly href: string;
}

/** The path by which the loader knows a level, and a way to read it. */
interface Source {
  path: string;
  read: ReadFile;
}

interface Disk {
  readFile(file: string | URL): Promise<Uint8Array>;
}

interface Host {
  process?: { getBuiltinModule?(name: "node:fs/promises"): Disk };
  document?: { baseURI: string };
  location?: { href: string };
}

export const ONLY_ONE_FILE = "only one file was given; use `loadWith`";

const host = globalThis as Host;

// With no `import`, a bundler has nothing to resolve or to warn of.
const disk = host.process?.getBuiltinModule?.("node:fs/promises");

async function readUrl(url: URL): Promise<FileContents> {
  if (disk && url.protocol === "file:") {
    return disk.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  // A development server gives its front page for any file that it lacks.
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error("the server answered with a web page");
  }
  return response.arrayBuffer();
}

/** On its own, `decodeURIComponent` throws at a bare "%", which a URL may keep. */
function decoded(path: string): string {
  return path.replace(/(%[\da-f]{2})+/giu, decodeURIComponent);
}

function sourceOfUrl(url: URL): Source {
  // A `data:` or `blob:` URL is one file, with no folder around it.
  const hasFolder = url.pathname.startsWith("/");
  const path = hasFolder ? decoded(url.pathname) : `<${url.protocol} URL>`;
  function read(wanted: string): Promise<FileContents> {
    if (wanted === path) {
      return readUrl(url);
    }
    if (!hasFolder) {
      throw new Error(ONLY_ONE_FILE);
    }
    // Only the path changes, so a level cannot name a file on another host.
    const neighbour = new URL(url);
    neighbour.pathname = wanted.split("/").map(encodeURIComponent).join("/");
    neighbour.search = "";
    return readUrl(neighbour);
  }
  return { path, read };
}

/** A string is a path in Node, and is relative to the page in a browser. */
export function sourceOf(location: string | UrlLike): Source {
  if (typeof location !== "string") {
    const href: unknown = (location as Partial<UrlLike> | null)?.href;
    if (typeof href !== "string") {
      throw check.wrongType(location, "the level", "a path or a URL");
    }
    return sourceOfUrl(new URL(href));
  }
  // One letter before a colon is a drive, and not a scheme.
  const hasScheme = /^[a-z][a-z\d+.-]+:/iu.test(location);
  if (disk && !hasScheme) {
    const path = location.replaceAll("\\", "/");
    return { path, read: (wanted) => disk.readFile(wanted) };
  }
  const page = host.document?.baseURI ?? host.location?.href;
  return sourceOfUrl(new URL(location, page));
}

export function bytesOf(contents: FileContents, name: string): Uint8Array {
  if (typeof contents === "string") {
    return new TextEncoder().encode(contents);
  }
  return check.bytes(
    contents,
    name,
    "a string, a Uint8Array or an ArrayBuffer",
  );
}
