// Usage: node page.test.js OVERLAP2D
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { needChromium } from "./browser.js";
import { testLooks } from "./page_looks.js";
import { ROOM, SPACE, UV, browser, chosen, folder, hues, huesInLayout } from "./page_tools.js";
import { clickButton, huesNear, kinds, overlap2d, page, put, select, show } from "./page_tools.js";
import { startBrowser } from "./page_tools.js";
import { testWays } from "./page_ways.js";

const chromium = needChromium();

describe("the page", { timeout: 600_000 }, () => {
  before(() => startBrowser(chromium));
  afterEach(() => {
    assert.deepEqual(browser.problems, []);
    const requests = browser.requests.filter((url) => !url.startsWith("data:"));
    assert.deepEqual(requests, [pathToFileURL(page).href]);
  });
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  testLooks();
  testWays();

  // In the crate's layout, the top is u 0.375-0.625 by v 0-0.25, and the front 0.5-0.75 by
  // 0.125-0.375. The sides are stacked at 0-0.25 by 0.5-0.75.
  test("colours what is covered twice, and lights and frames the chosen finding", async () => {
    await show(1, [ROOM]);
    const [both, top, front, neither] = [
      [0.52, 0.14],
      [0.43, 0.06],
      [0.72, 0.32],
      [0.72, 0.06],
    ];
    assert.deepEqual(await huesInLayout([0.5, 0.5], 1.14, both, top, front, neither, [0.1, 0.65]), [
      "red",
      "grey",
      "grey",
      "white",
      "blue",
    ]);
    await browser.click("tbody tr:nth-child(2)");
    assert.deepEqual(await browser.texts(".details li"), ["Crate, material Wood: faces 1, 4"]);
    assert.deepEqual(await huesInLayout([0.5625, 0.1875], 1.5 * 0.375, both, top, front, neither), [
      "red",
      "teal",
      "teal",
      "white",
    ]);
    assert.deepEqual(await hues(SPACE, [0, -20]), ["teal"]);

    await browser.click(UV, [0, 0], [0, 150]);
    assert.deepEqual(await hues(UV, [-25, 175], [-100, -20]), ["red", "white"]);
    await browser.press("0");
    await browser.press("Escape");
    assert.deepEqual(await huesInLayout([0.5, 0.5], 1.14, both, top), ["red", "grey"]);
  });

  test("flies to a contest, and shows it through what covers it", async () => {
    await show(1, [ROOM], { motion: true });
    assert.deepEqual(await huesNear(SPACE, 0, 12), ["grey"]);
    await browser.click("tbody tr:nth-child(1)");
    assert.deepEqual(await huesNear(SPACE, 30, 12), ["red"]);
    await browser.click("tbody tr:nth-child(4)");
    assert.deepEqual(await browser.texts(".details li b"), ["Floor", "Crate"]);
    assert.deepEqual(await huesNear(SPACE, -8, 2), ["blue"]);
    await select("What is in the way", "Solid");
    assert.deepEqual(await huesNear(SPACE, -8, 2), ["blue", "grey"]);
  });

  test("draws turned instances where they are, far from the origin", async () => {
    const corners = Float32Array.of(5, 0, 0, 7, 0, 0, 6, 2, 0);
    put("a.bin", corners);
    // A half turn about y takes x from 5..7 to -7..-5, and the move takes it back.
    const nodes = [
      { mesh: 0, translation: [1e5, 0, 0] },
      { mesh: 0, translation: [1e5 + 12, 0, 0], rotation: [0, 1, 0, 0] },
    ];
    const model = {
      asset: { version: "2.0" },
      buffers: [{ uri: "a.bin", byteLength: 36 }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes,
      scenes: [{ nodes: [0, 1] }],
    };
    await show(0, ["--gap", "0.001", put("far.gltf", JSON.stringify(model))]);
    assert.deepEqual(await hues(SPACE, [0, 30]), ["blue"]);
    await select("Kind", "uv-missing");
    assert.deepEqual(await hues(SPACE, [0, 30]), ["grey"]);
  });

  test("tells a contest's cause and sides, and finds a part by its node or its mesh", async () => {
    const model = {
      asset: { version: "2.0" },
      buffers: [{ uri: put("a.bin", Float32Array.of(0, 0, 0, 0, 0, 4, 4, 0, 0)), byteLength: 36 }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      meshes: ["Slab", "Sheet"].map((name) => ({
        name,
        primitives: [{ attributes: { POSITION: 0 } }],
      })),
      nodes: [
        { name: "Floor", mesh: 0 },
        { name: "Rug", mesh: 1, translation: [1, 0, 1], scale: [0.25, 1, 0.25] },
      ],
      scenes: [{ nodes: [0, 1] }, { nodes: [0] }],
    };
    await show(1, ["--ignore", "uv-missing", put("rug.gltf", JSON.stringify(model))]);
    assert.match((await browser.texts(".remarks")).join(), /z-fighting: 1 other scene/);
    await browser.click("tbody tr:nth-child(1)");
    assert.deepEqual(await browser.texts(".details h2 .faint"), ["decal"]);
    assert.deepEqual(await browser.texts(".details li"), [
      "Floor, mesh Slab: face 0",
      "Rug, mesh Sheet: face 0 · change this side",
    ]);
    const across = Array.from({ length: 150 }, (_, x) => [x, 0]);
    assert.ok((await hues(SPACE, ...across)).includes("violet"), "the rug is outlined");
    for (const [name, found] of Object.entries({ rug: 1, sheet: 1, wall: 0 })) {
      await select("Node, mesh or material", name);
      assert.equal((await kinds()).length, found, name);
    }
  });

  test("ranks contests by how much of them would show", async () => {
    const colours = { white: "1 1 1", ivory: "1 1 0.8", black: "0 0 0" };
    const library = Object.entries(colours).map(([name, rgb]) => `newmtl ${name}\nKd ${rgb}\n`);
    put("paints.mtl", library.join(""));
    const sheet = (name, paint, side, z) =>
      `o ${name}\nusemtl ${paint}\nv 0 0 ${z}\nv ${side} 0 ${z}\nv 0 ${side} ${z}\nf -3 -2 -1\n`;
    const pair = (name, paint, side, z) =>
      sheet("Wall", "white", 4, z) + sheet(name, paint, side, z);
    const pairs = [pair("Faint", "ivory", 1.1, 0), pair("Bold", "black", 1, 9)];
    const text = `mtllib paints.mtl\n${pairs.join("")}${pair("Same", "white", 2, 18)}`;
    await show(1, ["--ignore", "uv-missing", put("paints.obj", text)]);
    for (const [name, rank] of Object.entries({
      Bold: /, rank 1 of 2$/,
      Faint: /2 of 2$/,
      Same: /^$/,
    })) {
      await select("Node, mesh or material", name);
      await browser.click("tbody tr");
      assert.match((await browser.texts(".details .visibility")).join(), rank, name);
    }
    assert.match((await browser.texts(".details h2 .faint")).join(), /, same-look$/);
  });

  test("draws a contest with the ground, and faces that are too thin to check", async () => {
    const mat = put("mat.obj", "o Mat\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n");
    await show(1, ["--ground", "0", "--ignore", "uv-missing", mat]);
    assert.match((await browser.texts("tbody")).join(), /zfight Mat and the ground/);
    assert.deepEqual(await hues(SPACE, [0, 30]), ["red"]);

    const needle = put("needle.obj", "v 0 0 0\nv 1 0 0\nv 0.5 1e-9 0\nf 1 2 3\n");
    await show(0, ["--ignore", "uv-missing", needle]);
    assert.deepEqual(await kinds(), ["too-thin"]);
    await browser.click("tbody tr:nth-child(1)");
    const down = Array.from({ length: 9 }, (_, y) => [0, y - 4]);
    assert.ok((await hues(SPACE, ...down)).includes("teal"), "the needle is outlined");
  });

  test("filters, and reaches the last of many findings by keyboard", async () => {
    const twins = Array.from({ length: 250 }, (_, i) => {
      const corners = `v 0 0 ${i}\nv ${300 - i} 0 ${i}\nv 0 1 ${i}`;
      return `o Twin${i}\n${corners}\nf -3 -2 -1\nf -3 -2 -1\n`;
    });
    await show(1, [put("twins.obj", twins.join(""))]);
    await browser.click("tbody tr:nth-child(1)");
    await browser.press("ArrowDown");
    assert.deepEqual(await chosen(), ["2"]);
    await browser.press("End");
    assert.deepEqual(await chosen(), ["251"]);
    await browser.press("ArrowUp");
    assert.deepEqual(await browser.texts(".details li"), ["Twin249: faces 0–1 · change face 1"]);
    await select("Node, mesh or material", "twin17");
    await select("Kind", "zfight");
    assert.deepEqual(await kinds(), Array(11).fill("zfight"));
    assert.deepEqual(await chosen(), []);
    await select("Kind", "");
    await browser.click(".chips .error");
    assert.deepEqual(await kinds(), ["uv-missing"]);
  });

  test("marks what the baseline accepts, and has a dark theme", async () => {
    overlap2d(0, "zfight", "--write-baseline", "known.json", ROOM);
    await show(1, ["--baseline", "known.json", ROOM], { dark: true });
    assert.deepEqual((await browser.texts("tbody .badge")).slice(0, 2), ["accepted", "error"]);
    const [corner] = await browser.coloursAt(SPACE, [-150, -200]);
    assert.ok(Math.max(...corner) < 50, `${corner} is not dark`);
  });

  test("shows a fix before and after, from one camera", async () => {
    const [BEFORE, AFTER] = ["Before", "After"].map((name) => `[aria-label="${name}"] .stage`);
    overlap2d(0, "fix", ROOM, "--dry-run", "--html", page);
    await browser.open(page);
    assert.deepEqual(await browser.texts("header li"), ["1 mended", "0 left", "default profile"]);
    await browser.click("tbody tr");
    assert.match((await browser.texts(".details")).join(), /Lifted 4 vertices of mesh "Poster"/);
    assert.deepEqual(await hues(BEFORE, [20, 10]), ["red"]);
    assert.deepEqual(await hues(AFTER, [20, 10]), ["teal"]);
    await clickButton("Flip");
    assert.deepEqual(
      [await hues(BEFORE, [20, 10]), await hues(AFTER, [20, 10])],
      [["grey"], ["grey"]],
    );

    overlap2d(1, "fix", ROOM, "--dry-run", "--html", page, "--max-move", "0.00005");
    await browser.open(page);
    await browser.click("tbody tr");
    assert.match((await browser.texts(".details")).join(), /Left, because it needs a larger move/);
    assert.deepEqual(await hues(AFTER, [20, 10]), ["red"]);
  });

  test("chooses among files, and keeps hostile names as text", async () => {
    const name = `</script><img src=x onerror="console.error(1)"><!--&amp;`;
    const faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\nf 1/1 2/2 3/3";
    const hostile = put(`"><img src=x>'.obj`, `o ${name}\nusemtl ${name}\n${faces}\n`);
    await show(2, [put("bad.obj", "f 1 2 3\n"), hostile, ROOM]);
    assert.deepEqual(await browser.texts(".overview a"), [ROOM, hostile, "bad.obj"]);
    await browser.click(".overview tbody tr:nth-child(2)");
    assert.deepEqual(await browser.texts(".ov2-viewer:not([hidden]) h1"), [hostile]);
    await browser.click(".findings tbody tr:nth-child(1)");
    assert.deepEqual(await browser.texts(".details li"), [`${name}, material ${name}: faces 0–1`]);
    assert.deepEqual(await browser.texts("img"), []);
    await select("Model", "bad.obj");
    assert.match((await browser.texts(".empty")).join(), /^Not checked: /);
    await select("Model", ROOM);
    assert.deepEqual((await kinds()).slice(0, 3), ["zfight", "uv-overlap", "uv-fold"]);
    assert.deepEqual(await huesInLayout([0.5, 0.5], 1.14, [0.52, 0.14]), ["red"]);
  });
});
