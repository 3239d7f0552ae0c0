// Usage: node wrap.test.js OVERLAP2D
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Browser, needChromium } from "../pictures/browser.js";

const chromium = needChromium();

// One quad spans u 0.7-1.4 and v 0.1-0.5. The other, at u 0.2-0.6 and v 0.3-0.8, is tiles away.
const QUADS = `v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1
vt 0.7 0.1\nvt 1.4 0.1\nvt 1.4 0.5\nvt 0.7 0.5\nvt -1.8 3.3\nvt -1.4 3.3\nvt -1.4 3.8\nvt -1.8 3.8
f 1/1 2/2 3/3 4/4\nf 5/5 6/6 7/7 8/8
`;
const UV = '[aria-label="UV layout"]';

test("Wrap draws faces on each other that meet as the texture repeats", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "overlap2d-wrap-"));
  const browser = await Browser.start(chromium);
  context.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const [model, page] = [join(folder, "quads.obj"), join(folder, "page.html")];
  writeFileSync(model, QUADS);
  assert.equal(
    spawnSync(process.argv[2], ["uv", "--wrap", "--profile", "bake", "--html", page, model]).status,
    1,
  );
  await browser.open(page);
  await browser.click(`${UV} label`);

  const { width, height } = await browser.boxOf(`${UV} .stage`);
  const scale = Math.min(width, height) / 1.14;
  const pixelOf = ([u, v]) => [(u - 0.5) * scale, (0.5 - v) * scale];
  const places = {
    both: [0.23, 0.33],
    firstAtHome: [0.85, 0.3],
    firstWrapped: [0.1, 0.25],
    second: [0.53, 0.7],
    neither: [0.55, 0.15],
    outside: [1.04, 0.3],
  };
  const colours = await browser.coloursAt(`${UV} .stage`, ...Object.values(places).map(pixelOf));
  const [[red, green], ...rest] = colours;
  assert.ok(red > green + 50);
  const theme = ([red, green, blue]) => `#${(red * 65536 + green * 256 + blue).toString(16)}`;
  const [face, tile, ground] = await browser.run(() => {
    const style = getComputedStyle(document.body);
    return ["--face", "--tile", "--ground"].map((name) => style.getPropertyValue(name));
  });
  assert.deepEqual(rest.map(theme), [face, face, face, tile, ground]);

  await browser.click(`${UV} .stage`, pixelOf([0.3, 0.44]));
  assert.deepEqual(await browser.texts('[aria-selected="true"] b'), ["uv-overlap"]);
  assert.deepEqual(browser.problems, []);
});
