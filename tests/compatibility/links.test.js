// Usage: node links.test.js RELEASE SITE
// Each link that the release's playground made opens the scene that it showed then.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { Browser, needChromium } from "../pictures/browser.js";
import { readScene } from "./scene.js";

const [release, site] = process.argv.slice(2);
const chromium = needChromium();
const links = readFileSync(join(release, "links.jsonl"), "utf8").trim().split("\n");
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

// Any static server must do, so this is not the project's own.
const server = createServer((request, response) => {
  const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
  readFile(join(site, path)).then(
    (body) => response.setHeader("Content-Type", TYPES[extname(path)] ?? "text/plain").end(body),
    () => response.writeHead(404).end(),
  );
});

describe("the release's links", () => {
  let browser;
  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await Browser.start(chromium, ["--disable-gpu"]);
  });
  after(async () => {
    server.close();
    await browser.close();
  });

  for (const { link, scene } of links.map((line) => JSON.parse(line))) {
    test(link, async () => {
      await browser.open(`http://127.0.0.1:${server.address().port}/${link}`);
      assert.deepEqual(await browser.run(readScene), scene);
      assert.deepEqual(browser.problems, []);
    });
  }
});
