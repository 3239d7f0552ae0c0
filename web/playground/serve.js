// Usage: node serve.js FOLDER [PORT]
// Serves a folder to this machine alone. Browsers do not load modules from file: addresses.
import console from "node:console";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);

/** @param {string} folder @param {number} [port] any free one by default */
export async function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", and nothing is decoded after it, so paths stay in the folder.
      const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
      const file = join(folder, pathname.replace(/\/$/, "/index.html"));
      const body = await readFile(file);
      const type = TYPES.get(extname(file)) ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => void server.close() };
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const [folder, port = 0] = process.argv.slice(2);
  if (!folder || !existsSync(join(folder, "index.html"))) {
    console.error("usage: node serve.js FOLDER [PORT], where the folder has an index.html");
    process.exit(2);
  }
  console.log(`Open ${(await serve(folder, Number(port))).url} (Ctrl+C stops the server)`);
}
