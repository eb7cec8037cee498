// A static server on the loopback address.

import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Serves a folder until a test ends, and gives its origin. */
export async function serve(context, folder) {
  const server = http.createServer(async (request, response) => {
    const file = decodeURIComponent(
      new URL(request.url, "http://127.0.0.1").pathname,
    );
    const contents = await fs
      .readFile(path.join(folder, file))
      .catch(() => null);
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response
      .writeHead(contents ? 200 : 404, { "content-type": type })
      .end(contents);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
