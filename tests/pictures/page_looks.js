// What the page's views draw.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { SPACE, UV, browser, clickButton, hues, huesInLayout } from "./page_tools.js";
import { overlap2d, page, put, select, show } from "./page_tools.js";

const SMALL = { width: 800, height: 560 };

/** `texel` gives red, green, blue and alpha for x from the left and y from the bottom. */
function tga(side, texel) {
  const bytes = Buffer.alloc(18 + 4 * side * side);
  bytes.set([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, side >> 8, side, side >> 8, 32, 8]);
  for (let i = 0; i < side * side; i++) {
    const [red, green, blue, alpha = 255] = texel(i % side, Math.floor(i / side));
    bytes.set([blue, green, red, alpha], 18 + 4 * i);
  }
  return bytes;
}

/** Blue above, and teal and red below. With grain, it cannot be stored as runs. */
function flag(side, grain) {
  let seed = 1;
  return tga(side, (x, y) => {
    const noise = (seed = (seed * 48271) % 2147483647) % (grain + 1);
    const hue = y >= side / 2 ? [0, 0, 200] : x < side / 2 ? [0, 200, 150] : [200, 0, 0];
    return hue.map((value) => value + noise);
  });
}

/** An upright square about the z axis, with the whole texture on it. */
function square(name, material, half, z = 0, x = 0) {
  const corners = [-1, 1, 1, -1].map(
    (way, i) => `v ${x + way * half} ${i < 2 ? -half : half} ${z}`,
  );
  const uvs = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
  return `o ${name}\nusemtl ${material}\n${corners.join("\n")}\n${uvs}\nf -4/-4 -3/-3 -2/-2 -1/-1\n`;
}

const PAINTS = "newmtl Blue\nKd 0 0 1\nnewmtl Teal\nKd 0 1 0.5\nnewmtl Ash\nKd 0.5 0.5 0.5\n";

async function assertFlag() {
  const uvs = [0.3, 0.3, 0.8].map((u, i) => [u, i ? 0.15 : 0.85]);
  assert.deepEqual(await huesInLayout([0.5, 0.5], 1.14, ...uvs), ["blue", "teal", "red"]);
  assert.deepEqual(await hues(SPACE, [0, -30], [-30, 30], [30, 40]), ["blue", "teal", "red"]);
}

export function testLooks() {
  test("draws textures upright in both views, small, and once for all models", async () => {
    const model = (name, image) => {
      put(`${name}.mtl`, `newmtl Cloth\nmap_Kd ${image}\n`);
      return put(`${name}.obj`, `mtllib ${name}.mtl\n${square("Flag", "Cloth", 1)}`);
    };
    const sizeOf = (...models) => {
      overlap2d(0, "check", "--html", page, ...models);
      return statSync(page).size;
    };
    const [photo, palette] = [put("photo.tga", flag(1024, 40)), put("palette.tga", flag(4, 0))];
    const models = [
      model("a", photo),
      model("b", photo),
      model("c", palette),
      model("d", "no.png"),
    ];
    const [one, bare] = [sizeOf(models[0]), sizeOf(models[3])];
    assert.ok(one - bare > 10_000 && one - bare < 200_000, `${one - bare} bytes for 4 MB`);
    assert.ok(sizeOf(...models) < one + 10_000, "the second model's is not stored again");

    await browser.open(page, { ...SMALL, hash: "#model=b.obj" });
    await assertFlag();
    await select("Model", "c.obj");
    await assertFlag();
    await clickButton("Textures");
    await clickButton("Texture");
    assert.deepEqual([await hues(SPACE, [0, -30]), await hues(UV, [0, -30])], [["grey"], ["grey"]]);
    await select("Model", "d.obj");
    assert.match((await browser.texts(".remarks")).join(), /Drawn without 1 texture: missing/);
  });

  test("shows what is behind a texture's holes", async () => {
    // Red, with grain, and clear in its left half.
    put(
      "net.tga",
      tga(128, (x, y) => [200 + ((x * x + 7 * y) % 40), 0, 0, x < 64 ? 0 : 255]),
    );
    put("net.mtl", `${PAINTS}newmtl Net\nmap_Kd net.tga\nmap_d net.tga\n`);
    const text = `mtllib net.mtl\n${square("Wall", "Blue", 1)}${square("Net", "Net", 1, 0.01)}`;
    await show(0, [put("net.obj", text)], SMALL);
    assert.deepEqual(await hues(SPACE, [-30, 0], [30, 0]), ["blue", "red"]);
  });

  test("draws vertex colours", async () => {
    const properties = [..."xyz"].map((axis) => `property float ${axis}`);
    properties.push(...["red", "green", "blue"].map((name) => `property uchar ${name}`));
    const header = `ply\nformat ascii 1.0\nelement vertex 3\n${properties.join("\n")}`;
    const faces = "element face 1\nproperty list uchar int vertex_indices\nend_header";
    const rows = "-1 -1 0 0 0 255\n1 -1 0 0 0 255\n0 1 0 0 0 255\n3 0 1 2\n";
    await show(0, [put("blue.ply", `${header}\n${faces}\n${rows}`)], SMALL);
    assert.deepEqual(await hues(SPACE, [0, 10]), ["blue"]);
  });

  test("cuts its way to a large contest under a near cover, and flips it on request", async () => {
    put("paints.mtl", PAINTS);
    const sheets = [square("Wall", "Blue", 2), square("Poster", "Teal", 1)];
    // It faces the wall, so the contest is not buried in a solid.
    const cover = square("Cover", "Ash", 3, 0.05).replace(/f .*/, "f -1 -2 -3 -4");
    const text = `mtllib paints.mtl\n${sheets.join("")}${cover}`;
    await show(1, [put("poster.obj", text)], { ...SMALL, hash: "#finding=1" });
    const { height } = await browser.boxOf(SPACE);
    const inside = [14, -10];
    const across = Array.from({ length: 30 }, (_, i) => [(i * height) / 80, 15]);
    assert.deepEqual(await hues(SPACE, inside), ["red"]);
    assert.ok((await hues(SPACE, ...across)).includes("blue"), "the wall shows round the poster");
    await select("What is in the way", "Solid");
    assert.ok(!(await hues(SPACE, ...across)).includes("blue"), "the cover hides the wall");
    await select("What is in the way", "Cut away");

    await browser.run(() => (window.setInterval = (turn, wait) => (window.flip = { turn, wait })));
    await clickButton("Flip");
    assert.ok((await browser.run(() => window.flip.wait)) >= 1000, "it is slow");
    for (const [hue, caption] of [
      ["blue", "Side 1 of 2: Wall (Blue)"],
      ["teal", "Side 2 of 2: Poster (Teal)"],
    ]) {
      assert.deepEqual(await hues(SPACE, inside), [hue]);
      assert.deepEqual(await browser.texts('[aria-label="3D"] .caption'), [caption]);
      await browser.run(() => window.flip.turn());
      await browser.settle();
    }
    await clickButton("Flip");
    assert.deepEqual(await hues(SPACE, inside), ["red"]);
  });

  // The first group is left out, so a face's number is not its place among those that are drawn.
  test("rings the far-apart faces of a UV finding, and goes to each", async () => {
    const speck = (x, uv) =>
      `v ${x} 0 0.1\nv ${x + 0.02} 0 0.1\nv ${x} 0.02 0.1\n` +
      `vt ${uv} ${uv}\nvt ${uv + 0.3} ${uv}\nvt ${uv} ${uv + 0.3}\nf -3/-3 -2/-2 -1/-1\n`;
    const hull = "g UCX_Hull\nv 0 0 5\nv 1 0 5\nv 0 1 5\nf -3 -2 -1\n";
    const board = "g Board\nv -3 -1 0\nv 3 -1 0\nv 3 1 0\nv -3 1 0\nf -4 -3 -2 -1\n";
    const text = `o All\n${hull}${board}${speck(-2, 0.1)}${speck(2, 0.2)}`;
    await show(1, ["--strict", put("specks.obj", text)], { ...SMALL, hash: "#finding=1" });
    const ringSides = await browser.run((space) => {
      const canvas = document.querySelector(`${space} canvas[tabindex]`);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const sides = new Set();
      for (let i = 0; i < data.length / 4; i++) {
        if (data[4 * i + 3]) sides.add(i % canvas.width < canvas.width / 2 ? "left" : "right");
      }
      return [...sides].sort();
    }, SPACE);
    assert.deepEqual(ringSides, ["left", "right"]);
    assert.deepEqual(await hues(SPACE, [0, 0]), ["grey"], "the board is between them");
    for (const [button, place] of Object.entries({ Closer: 1, Next: 2 })) {
      await clickButton(button);
      assert.deepEqual(await hues(SPACE, [0, 0]), ["teal"]);
      assert.match((await browser.texts(".views .caption")).join(), RegExp(`Place ${place} of 2`));
    }
  });

  // One quad spans u 0.7-1.4 and v 0.1-0.5. The other, at u 0.2-0.6 and v 0.3-0.8, is tiles away.
  test("wraps faces that meet as the texture repeats, unless they would fill it", async () => {
    const corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1";
    const quads = `${corners}
vt 0.7 0.1\nvt 1.4 0.1\nvt 1.4 0.5\nvt 0.7 0.5\nvt -1.8 3.3\nvt -1.4 3.3\nvt -1.4 3.8\nvt -1.8 3.8
f 1/1 2/2 3/3 4/4\nf 5/5 6/6 7/7 8/8\n`;
    const tiled = `${corners}\nvt 0 0\nvt 30 0\nvt 30 20\nvt 0 20\nf 1/1 2/2 3/3 4/4\n`;
    const models = [put("quads.obj", quads), put("tiled.obj", tiled)];
    overlap2d(1, "uv", "--wrap", "--profile", "bake", "--html", page, ...models);
    await browser.open(page, { hash: "#model=quads.obj" });
    await browser.click('[aria-label="UV layout"] label');
    const { width, height } = await browser.boxOf(UV);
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
    const [[red, green], ...rest] = await browser.coloursAt(
      UV,
      ...Object.values(places).map(pixelOf),
    );
    assert.ok(red > green + 50);
    const theme = ([red, green, blue]) => `#${(red * 65536 + green * 256 + blue).toString(16)}`;
    const [face, tile, ground] = await browser.run(() => {
      const style = getComputedStyle(document.body);
      return ["--face", "--tile", "--ground"].map((name) => style.getPropertyValue(name));
    });
    assert.deepEqual(rest.map(theme), [face, face, face, tile, ground]);
    await browser.click(UV, pixelOf([0.3, 0.44]));
    assert.deepEqual(await browser.texts('[aria-selected="true"] b'), ["uv-overlap"]);

    await select("Model", "tiled.obj");
    assert.deepEqual(await browser.texts('[aria-label="UV layout"] label:not([hidden])'), []);
    assert.match((await browser.texts(UV)).join(), /fill the square 600 times over/);
  });
}
