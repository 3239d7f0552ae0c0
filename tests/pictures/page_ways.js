// Finding one's way in the page: among models, among findings, and in little room.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ROOM, SPACE, UV, browser, chosen, clickButton, hues, kinds } from "./page_tools.js";
import { overlap2d, page, put, select, show } from "./page_tools.js";

const SMALL = { width: 800, height: 560 };

/** With so many z-fights. */
function twins(name, count) {
  const pair = (_, z) => `v 0 0 ${z}\nv 1 0 ${z}\nv 0 1 ${z}\nf -3 -2 -1\nf -3 -2 -1\n`;
  return put(
    name,
    `v 0 0 -1\nv 1 0 -1\nv 0 1 -1\nf 1 2 3\n${Array.from({ length: count }, pair).join("")}`,
  );
}

const hash = () => browser.run(() => location.hash);
const title = () => browser.texts(".ov2-viewer:not([hidden]) h1");

/** Whether each is whole on the screen, with nothing over its corners. */
function areOnScreen(...selectors) {
  const isClear = (selector) => {
    const one = document.querySelector(selector);
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const corners = [left + 3, right - 3].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    return corners.every((at) => one.contains(document.elementFromPoint(...at)));
  };
  return browser.run(`(all) => all.map(${isClear})`, selectors);
}

/** The texts that are cut off, or have less than WCAG's 4.5 to 1 against what is behind them. */
function findHardToRead() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminanceOf = (colours) => {
    for (const colour of colours) {
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((value) =>
      value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (one) =>
    one ? [...behind(one.parentElement), getComputedStyle(one).backgroundColor] : [];
  const hasText = (one) => [...one.childNodes].some((node) => node.data?.trim());
  const all = [...document.querySelectorAll(".ov2-viewer *")].filter(hasText);
  const hard = all.filter((one) => {
    const ratio = luminanceOf(behind(one)) / luminanceOf([getComputedStyle(one).color]);
    const isCut = one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 2;
    return one.checkVisibility() && (isCut || Math.max(ratio, 1 / ratio) < 4.5);
  });
  return hard.map((one) => one.textContent);
}

export function testWays() {
  test("opens many models on an overview, and keeps its place in the address", async () => {
    await show(1, [twins("a.obj", 1), twins("b.obj", 0), twins("c &#é.obj", 4), ROOM], SMALL);
    const paths = () => browser.texts(".overview a");
    assert.deepEqual(await paths(), ["c &#é.obj", ROOM, "a.obj", "b.obj"]);
    assert.deepEqual(await browser.texts(".overview tr:nth-child(2) .badge"), [
      "failed",
      "zfight 1",
      "uv-overlap 1",
      "uv-fold 1",
    ]);
    await clickButton("uv-fold in 1");
    assert.deepEqual(await paths(), [ROOM]);
    await browser.press("Escape");
    await browser.click(".overview tbody tr");
    await browser.click(".findings tbody tr:nth-child(2)");
    const link = await hash();
    assert.equal(link, "#model=c+%26%23%C3%A9.obj&finding=2");
    await browser.run(() => {
      history.back();
      return new Promise((resolve) => addEventListener("hashchange", () => resolve()));
    });
    assert.deepEqual(await title(), ["4 models"]);

    await browser.open(page, { ...SMALL, hash: link });
    assert.deepEqual([await title(), await chosen()], [["c &#é.obj"], ["2"]]);
    await clickButton("‹ All models");
    assert.deepEqual([await title(), await hash()], [["4 models"], ""]);
  });

  test("works in a notebook's sandboxed frame, and does not scroll the notebook", async () => {
    overlap2d(1, "check", "--html", page, twins("a.obj", 1), twins("b.obj", 30));
    const drive = async () => {
      const press = (selector) => document.querySelector(selector).click();
      press(".overview a");
      press("#ov2-finding-30");
      press('[aria-label="Previous finding"]');
      const told = document.querySelector(".details h2").firstChild.data;
      press('[aria-label="All models"]');
      parent.postMessage([origin, told, document.querySelector(".overview").hidden], "*");
    };
    const inner = `${readFileSync(page, "utf8")}<script type="module">
      onerror = (message) => parent.postMessage(message, "*"); (${drive})()</script>`;
    const escaped = inner.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    writeFileSync(
      page,
      `<meta charset="utf-8"><script>heard = new Promise((r) => (onmessage = (e) => r(e.data)))</script>
      <iframe sandbox="allow-scripts" width="780" height="900" srcdoc="${escaped}"></iframe>`,
    );
    await browser.open(page, SMALL);
    assert.deepEqual(await browser.run(() => window.heard), ["null", "29. zfight", false]);
    assert.equal(await browser.run(() => scrollY), 0);
  });

  for (const [width, height] of [
    [390, 720],
    [960, 700],
  ]) {
    test(`has a finding, its picture and the next on a screen of ${width} by ${height}`, async () => {
      await show(1, [ROOM], { width, height, touch: true, dark: width > 400 });
      const tap = async (selector) => browser.touch([await browser.middleOf(selector)]);
      const NEXT = '[aria-label="Next finding"]';
      await tap("tbody tr");
      assert.deepEqual(await areOnScreen(SPACE, ".advice", NEXT), [true, true, true]);
      assert.deepEqual(await hues(SPACE, [10, 12]), ["red"]);
      await tap(NEXT);
      assert.deepEqual(await chosen(), ["2"]);
      assert.deepEqual(await areOnScreen(UV, ".advice", NEXT), [true, true, true]);
      assert.deepEqual(await browser.run(findHardToRead), []);
    });
  }

  test("says what was left out and ignored, and finds a mesh by any of its nodes", async () => {
    const numbers = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0, 0, 0.5);
    const primitive = { attributes: { POSITION: 0, TEXCOORD_0: 1 } };
    const names = ["Left", "Right", "UCX_Left"];
    const model = {
      asset: { version: "2.0" },
      buffers: [{ uri: put("a.bin", numbers), byteLength: 60 }],
      bufferViews: [{ buffer: 0, byteLength: 60 }],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 3, type: "VEC3" },
        { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: "VEC2" },
      ],
      meshes: [{ name: "Boot", primitives: [primitive, primitive] }],
      nodes: names.map((name, z) => ({ name, mesh: 0, translation: [0, 0, z] })),
      scenes: [{ nodes: [0, 1, 2] }],
    };
    const options = ["--profile", "bake", "--ignore", "zfight"];
    await show(1, [...options, put("boots.gltf", JSON.stringify(model))], SMALL);
    const [profile, ...remarks] = await browser.texts(".remarks p");
    assert.match(profile, /^Profile bake: /);
    assert.deepEqual(remarks, [
      "Ignored, as the options ask: zfight",
      'Left out as collision meshes: "UCX_Left"',
    ]);
    const all = await kinds();
    assert.ok(all.length > 0);
    assert.deepEqual(await browser.run(findHardToRead), []);
    await select("Node, mesh or material", "right");
    assert.deepEqual(await kinds(), all);
    await select("Node, mesh or material", "hat");
    assert.match((await browser.texts(".findings .caption")).join(), /^0 of .* 1 error hidden/);
    await browser.click(".chips .error");
    await browser.press("Escape");
    assert.deepEqual(await kinds(), all);
  });

  test("gives the rule that accepts a palette's errors", async () => {
    const island = (_, i) =>
      `v 0 0 ${i}\nv 1 0 ${i}\nv 0 1 ${i}\n` +
      `vt ${i / 200} 0\nvt 0.5 ${i / 200}\nvt ${i / 300} 0.5\nf -3/-3 -2/-2 -1/-1\n`;
    const text = `usemtl Trim\n${Array.from({ length: 40 }, island).join("")}`;
    await show(1, [put("trim.obj", text)], { ...SMALL, hash: "#finding=1" });
    const [rule] = await browser.texts(".advice code");
    assert.deepEqual(JSON.parse(rule), { material: "Trim", uv_set: 0, accept: true });
  });
}
