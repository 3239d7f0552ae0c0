// What the tests of the page share: one browser, a folder and the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Browser } from "./browser.js";

export const ROOM = fileURLToPath(new URL("../../examples/room.obj", import.meta.url));
export const UV = '[aria-label="UV layout"] .stage';
export const SPACE = '[aria-label="3D"] .stage';
export const folder = mkdtempSync(join(tmpdir(), "overlap2d-page-"));
export const page = join(folder, "page.html");
export let browser;

export function overlap2d(status, ...words) {
  const ran = spawnSync(resolve(process.argv[2]), words, { cwd: folder, encoding: "utf8" });
  assert.equal(ran.status, status, ran.stderr);
  assert.doesNotMatch(ran.stderr, /Sanitizer|runtime error/);
}

export async function show(status, words, options) {
  overlap2d(status, "check", "--html", page, ...words);
  await browser.open(page, options);
}

export function put(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

export function hueOf([red, green, blue]) {
  if (red > green + 50 && red > blue + 40) return "red";
  if (green > red + 50 && green > blue - 10) return "teal";
  if (red > green + 20 && blue > red + 20) return "violet";
  if (blue > red + 60) return "blue";
  return Math.min(red, green, blue) > 240 ? "white" : "grey";
}

export async function hues(selector, ...points) {
  return (await browser.coloursAt(selector, ...points)).map(hueOf);
}

/** At UVs, in a view that has `centre` in its middle and `span` across its shorter side. */
export async function huesInLayout(centre, span, ...uvs) {
  const { width, height } = await browser.boxOf(UV);
  const scale = Math.min(width, height) / span;
  return hues(UV, ...uvs.map(([u, v]) => [(u - centre[0]) * scale, (centre[1] - v) * scale]));
}

/** The hues of a short row of pixels, which stripes cannot hide from. */
export async function huesNear(selector, x, y) {
  const row = Array.from({ length: 10 }, (_, i) => [x + i - 5, y]);
  return [...new Set(await hues(selector, ...row))].sort();
}

export async function select(label, value) {
  await browser.run(
    (label, value) => {
      const control = document.querySelector(`[aria-label="${label}"]`);
      control.value = value;
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    },
    label,
    value,
  );
  await browser.settle();
}

export const kinds = () => browser.texts(".findings tbody b");
export const chosen = () => browser.texts('[aria-selected="true"] td:first-child');

export async function startBrowser(chromium) {
  browser = await Browser.start(chromium);
}

/** With the mouse, so that it must be on the screen and uncovered. */
export async function clickButton(text) {
  const at = await browser.run((text) => {
    const all = [...document.querySelectorAll("button")].filter((one) => one.textContent === text);
    const shown = all.find((one) => one.checkVisibility({ visibilityProperty: true }));
    const { x, y, width, height } = shown.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, text);
  await browser.drag(at);
}
