// Usage: node drop.test.js OVERLAP2D SITE
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { needChromium } from "../pictures/browser.js";
import { AuditPage, askCommand } from "./audit_page.js";
import { BUFFER, GREY_TGA, PLY, STL, fbx, glb, gltf, obj } from "./models.js";

const [command, site] = process.argv.slice(2);
const chromium = needChromium();

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));
const PROFILE = ".ov2-audit .toolbar label select";
const GLASS = { KHR_materials_transmission: { transmissionFactor: 1 } };
/** One face that goes round twice, and so fights itself. */
const FOLD = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4 1 2 3 4\n";
const folder = mkdtempSync(join(tmpdir(), "overlap2d-drop-"));
let page;

function put(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function assertAsCommand(from, ...words) {
  assert.equal(await page.text(".why"), "");
  assert.equal(await page.packed(), askCommand(command, from, ...words).packed);
}

async function dropAsCommand(name, content) {
  await page.drop(put(name, content));
  await assertAsCommand(folder, name);
}

async function refusalOf(name, content) {
  await page.drop(put(name, content));
  assert.equal(await page.text(".fault h2"), `${name} was not checked`);
  return page.text(".why");
}

/** The exit status of the command's z-fight check. */
function zfight(path, ...words) {
  return spawnSync(command, ["zfight", path, ...words]).status;
}

describe("the Audit tab", { timeout: 600_000 }, () => {
  before(async () => {
    page = await AuditPage.start(chromium, site);
    await page.open({ width: 600, height: 400 });
    // Drawing in software is most of the cost, and the viewer's own test checks the pictures.
    await page.browser.run(() => {
      const getContext = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "webgl2" ? null : getContext.call(this, kind);
      };
    });
  });
  afterEach(() => assert.deepEqual(page.browser.problems.splice(0), []));
  after(async () => {
    await page?.close();
    rmSync(folder, { recursive: true });
  });

  test("takes files from the keyboard", async () => {
    const { browser } = page;
    await browser.send("Page.setInterceptFileChooserDialog", { enabled: true });
    await browser.run(() => {
      const picker = document.querySelector('.ov2-audit [type="file"]');
      picker.onclick = () => (window.asker = picker);
      document.querySelector(".welcome .pick").focus();
    });
    await browser.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", text: "\r" });
    const { result } = await browser.send("Runtime.evaluate", { expression: "window.asker" });
    const picked = { objectId: result.objectId, files: [put("picked.obj", obj())] };
    await page.after(() => browser.send("DOM.setFileInputFiles", picked));
    await assertAsCommand(folder, "picked.obj");
    assert.ok(await browser.run(() => document.activeElement.matches(".ov2-audit *")));
  });

  test("shows the sample as the command does, in each profile", async () => {
    await page.after(() => page.browser.click(".ov2-audit .toolbar .sample"));
    await assertAsCommand(EXAMPLES, "room.obj");
    await page.select(PROFILE, "bake");
    await assertAsCommand(EXAMPLES, "room.obj", "--profile", "bake");
    await page.select(PROFILE, "lightmap");
    await assertAsCommand(EXAMPLES, "room.obj", "--profile", "lightmap");
    await page.select(PROFILE, "render");
    await assertAsCommand(EXAMPLES, "room.obj", "--profile", "render");
    await page.select(PROFILE, "default");
  });

  test("weighs evidence, unless it is strict", async () => {
    const toggle = () => page.after(() => page.browser.click(".ov2-audit .strict"));
    await dropAsCommand("plain.glb", glb(gltf({ materials: [{}] })));
    assert.equal(await page.text("header .badge"), "passed");
    assert.match(await page.text("tbody .faint"), /^same-look, /m);
    await toggle();
    await assertAsCommand(folder, "plain.glb", "--strict");
    assert.equal(await page.text("header .badge"), "failed");
    await toggle();
  });

  test("goes on without an image, and says when one could clear an error", async () => {
    const painted = (material, changes) =>
      glb(
        gltf({
          materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, ...material }],
          textures: [{ source: 0 }],
          images: [{ uri: "maps/grey.tga" }],
          ...changes,
        }),
      );
    await dropAsCommand("alone.glb", painted({}, { scenes: [{ nodes: [0] }] }));
    assert.equal(await page.text(".notice"), "", "nothing fails");
    await dropAsCommand("glass.glb", painted({ extensions: GLASS }));
    assert.equal(await page.text("header .badge"), "failed");
    assert.equal(await page.text(".notice"), "", "no image would make glass opaque");

    await dropAsCommand("painted.glb", painted({}));
    assert.equal(await page.text("header .badge"), "failed");
    assert.match(await page.text(".notice"), /^Its textures may .* Add grey\.tga\.$/);
    await page.drop(dirname(put("maps/grey.tga", GREY_TGA)));
    await assertAsCommand(folder, "painted.glb");
    assert.equal(await page.text("header .badge"), "passed");
    assert.equal(await page.text(".notice"), "");
  });

  test("names the models that it skips", async () => {
    const others = ["a.blend", "b.usdz", "notes.txt"].map((name) => put(name, "x"));
    await page.drop(...others, put("crate.obj", obj()));
    await assertAsCommand(folder, "crate.obj");
    assert.match(await page.text(".notice"), /^Skipped.*: a\.blend, b\.usdz\.$/);
  });

  test("shows a dropped OBJ, GLB, STL or PLY as the command does", async () => {
    await dropAsCommand("crate.obj", obj());
    assert.equal(await page.text("tbody b"), "uv-overlap");
    await dropAsCommand("wall.glb", glb());
    assert.equal(await page.text("tbody b"), "zfight");
    await dropAsCommand("plate.stl", STL);
    await dropAsCommand("plate.ply", PLY);
  });

  test("reads a file of several blocks", () =>
    dropAsCommand("long.obj", obj().replaceAll("\n", `\n#${"-".repeat(500_001)}\n`)));

  test("says that it takes a drop only while files are over it", async () => {
    const isInviting = () => page.browser.run(() => !!document.querySelector(".dragging"));
    const files = [put("crate.obj", obj())];
    await page.drag(["dragEnter", "dragOver"], files);
    assert.equal(await isInviting(), true);
    await page.drag(["dragOver", "dragOver"], files, 200);
    assert.equal(await isInviting(), true, "from one element to another");
    await page.drag(["dragOver", "dragOver"], files, -50);
    assert.equal(await isInviting(), false, "out of the window");
    await page.drop(...files);
    assert.equal(await isInviting(), false);
  });

  test("reads the files that come with a model, and asks for those that do not", async () => {
    const model = put("painted.obj", obj({ library: "paint.mtl" }));
    await page.drop(model);
    await assertAsCommand(folder, "painted.obj");
    assert.match(await page.text(".notice"), /refers to paint\.mtl/);
    assert.equal(await page.text("header .badge"), "failed");
    await page.drop(put("paint.mtl", "newmtl Paint\nKd 1 0 0\n"));
    await assertAsCommand(folder, "painted.obj");
    assert.equal(await page.text(".notice"), "");
    assert.equal(await page.text("header .badge"), "passed", "it has no texture to spoil");

    const scene = put("scene.gltf", gltf({ uri: "data/a%20b.bin" }));
    await page.drop(scene);
    assert.match(await page.text(".notice"), /refers to a b\.bin/);
    await page.drop(put("data/a b.bin", BUFFER), scene);
    await assertAsCommand(folder, "scene.gltf");
  });

  test("offers each model of a folder, with the buffer that is its own", async () => {
    for (const [name, buffer] of Object.entries({
      a: BUFFER,
      b: Buffer.from(BUFFER).fill(0, 36),
    })) {
      put(`set/${name}/scene.gltf`, gltf({ uri: "./scene.bin" }));
      put(`set/${name}/scene.bin`, buffer);
    }
    put("set/._hidden.obj", "");
    await page.drop(join(folder, "set"));
    await page.until(".overview:not(:has(.waiting))");
    assert.equal(await page.text(".overview a"), "set/a/scene.gltf\nset/b/scene.gltf");
    await page.after(() => page.browser.click(".overview a"));
    await assertAsCommand(folder, "set/a/scene.gltf");
    await page.select(".ov2-models select", "set/b/scene.gltf");
    await assertAsCommand(folder, "set/b/scene.gltf");
  });

  test("opens a folder on its worst model's row, and follows the address", async () => {
    const { browser } = page;
    put("many/a.stl", STL);
    put("many/b.obj", "f 1 2 3\n");
    put("many/c.glb", glb());
    await page.drop(join(folder, "many"));
    await page.until(".overview:not(:has(.waiting))");
    assert.equal(await page.text(".overview a"), "many/c.glb\nmany/b.obj\nmany/a.stl");
    assert.equal(await page.text(".overview td .badge"), "failed\nzfight 1\nunreadable\npassed");
    await page.after(() => browser.run(() => (location.hash = "audit?model=many/c.glb&finding=1")));
    assert.match(await page.text(".details h2"), /^1\. zfight/);
    await browser.press("Escape");
    assert.equal(await browser.run(() => location.hash), "#audit?model=many/c.glb");
  });

  test("remembers a model that lacks a file, whatever comes before or with that", async () => {
    const [scene, buffer] = [put("wait/a.gltf", gltf({ uri: "a.bin" })), put("wait/a.bin", BUFFER)];
    const [wrong, other] = [put("wait/wrong.bin", "x"), put("wait/other.obj", obj())];
    for (const drops of [
      [[buffer, wrong]],
      [[wrong], [buffer]],
      [[other], [buffer]],
      [[buffer, other]],
    ]) {
      await page.drop(scene);
      for (const files of drops) await page.drop(...files);
      await assertAsCommand(dirname(scene), "a.gltf");
    }
  });

  test("reads JSON as the command does", async () => {
    const odd = '{"nodes":1,"__proto__":{"skins":1},"extras":[123456789012345678901234567890],';
    const json = gltf({ name: "Caf\xe9" }).replace("{", odd).replaceAll('"count":3', '"count":3.0');
    await dropAsCommand("odd.glb", glb(Buffer.from(json, "latin1")));
    assert.match(await page.text("tbody"), /Café/);
    const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
    const inMaterial = (value) => glb(gltf().replace('"name":null', `"x":${value}`));
    await dropAsCommand("deep.glb", inMaterial(nested(2045)));
    for (const value of [nested(2046), "1e999", "[1,]"]) {
      const refusal = await refusalOf("bad.glb", inMaterial(value));
      assert.match(refusal, /^line 1, column \d+: invalid JSON: ./);
      assert.ok(askCommand(command, folder, "bad.glb").complaint.includes(refusal));
    }
  });

  test("lets the reader decide about characters that a C string cannot hold", async () => {
    for (const name of ["a\0b", "a\ud800b"]) {
      await page.drop(put("odd.glb", glb(gltf({ name }))));
      const { packed, complaint } = askCommand(command, folder, "odd.glb");
      assert.equal(await page.packed(), complaint ? "" : packed);
    }
  });

  test("gives the reader's own message for a broken file", async () => {
    const broken = {
      "cut.glb": glb().subarray(0, 100),
      "typed.glb": glb(gltf({ nodes: [{ mesh: 0.5 }, {}] })),
      "index.obj": "v 0 0 0\nf 1 2 3\n",
      "empty.obj": "",
      "scene.blend": "BLENDER",
    };
    for (const [name, content] of Object.entries(broken)) {
      const why = await refusalOf(name, content);
      assert.equal(`overlap2d: ${name}: ${why}`, askCommand(command, folder, name).complaint);
    }
  });

  test("reads FBX, as text and compressed", async () => {
    const text = new URL("../data/fbx/every_part_7400.fbx", import.meta.url);
    await dropAsCommand("text.fbx", readFileSync(text));
    await dropAsCommand("binary.fbx", fbx());
  });

  test("decodes an image that an FBX holds", async () => {
    const text = new URL("../data/verdicts/embedded_image.fbx", import.meta.url);
    await dropAsCommand("clay.fbx", readFileSync(text));
    assert.equal(await page.text("header .badge"), "passed");
  });

  test("points to the command for what it lacks", async () => {
    const extensions = {
      KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } },
    };
    const draco = gltf({
      accessors: [{ componentType: 5126, count: 3, type: "VEC3" }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
    });
    const stream = { buffer: 0, byteLength: 60, byteStride: 12, count: 5, mode: "ATTRIBUTES" };
    const meshopt = gltf({
      bufferViews: [{ buffer: 1, byteLength: 60, extensions: { EXT_meshopt_compression: stream } }],
      buffers: [{ byteLength: 60 }, { byteLength: 60 }],
    });
    for (const [name, content, lacked] of [
      ["a.dae", "<COLLADA/>", /DAE/],
      ["draco.glb", glb(draco), /Draco/],
      ["meshopt.glb", glb(meshopt), /meshopt/],
    ]) {
      assert.match(await refusalOf(name, content), lacked);
      assert.equal(await page.text("code"), `overlap2d check ${name} --html report.html`);
    }
  });

  test("points to the command for a file that is too large", async () => {
    const path = put("huge.glb", glb());
    truncateSync(path, 3 * 2 ** 30);
    await page.drop(path);
    assert.equal(await page.text(".why"), "out of memory");
    assert.match(await page.text("code"), /check huge\.glb/);
  });

  test("keeps names as text", async () => {
    const name = `<img src=x onerror=console.log(1)>"&`;
    const path = put(`${name}.obj`, obj({ name, library: `${name.replace('"', "")}.mtl` }));
    await page.drop(path, put(`z${name}.obj`, obj()));
    await page.until(".overview:not(:has(.waiting))");
    await page.after(() => page.browser.click(".overview tbody tr"));
    await assertAsCommand(folder, basename(path));
    assert.equal(await page.text("h1"), basename(path));
    assert.ok((await page.text("tbody")).includes(name));
    assert.match(await page.text(".notice"), /<img src=x/);
    assert.equal(await page.browser.run(() => document.querySelector(".ov2-audit img")), null);
    await refusalOf("-it's <b>.dae", "<COLLADA/>");
    assert.match(await page.text("code"), /check '\.\/-it'\\''s <b>\.dae' --html/);
  });

  test("mends a GLB, an OBJ and a .gltf with its buffer, which the command then passes", async () => {
    const sample = readFileSync(join(EXAMPLES, "room.obj"));
    const twice = { primitives: Array(2).fill({ attributes: { POSITION: 0 } }) };
    const doubled = gltf({ uri: "data/a.bin", meshes: [twice], scenes: [{ nodes: [0] }] });
    put("mend/gltf/data/a.bin", BUFFER);
    for (const [name, content, saved] of [
      ["glb/wall.glb", glb(), ["wall-mended.glb"]],
      ["obj/room.obj", sample, ["room-mended.obj"]],
      ["gltf/<b>é 1.gltf", doubled, ["_b_é 1-mended.gltf", "_b_é 1-mended.bin"]],
    ]) {
      const path = put(`mend/${name}`, content);
      assert.equal(zfight(path), 1);
      await page.drop(dirname(path));
      await page.mend();
      assert.match(await page.text(".whole .headline"), /: mended (\d+) of \1 findings? $/);
      assert.ok((await page.text(".whole .headline")).includes(name), "names stay text");
      assert.deepEqual(await page.download(dirname(path)), saved);
      assert.equal(zfight(join(dirname(path), saved[0])), 0);
    }
  });

  test("says what it cannot mend, and offers nothing where no z-fight fails", async () => {
    await page.drop(put("fold.obj", FOLD));
    await page.mend();
    assert.match(await page.text(".partial .lines"), /Left, because its surfaces are joined/);
    assert.equal(await page.text(".mending a"), "");
    await page.drop(put("sign.fbx", fbx()));
    assert.match(await page.text(".mending"), /^1 z-fight fails .* Export it as one of those/);
    assert.equal(await page.text(".mending button"), "");
    await page.drop(put("crate.obj", obj()));
    assert.equal(await page.text(".mending"), "");
  });

  test("can be cancelled while it mends, and keeps the report", async () => {
    await page.drop(put("wall.glb", glb()));
    const workers = await page.browser.run(() =>
      [".mend", ".cancel"].map((button) => {
        document.querySelector(`.mending ${button}`).click();
        return window.working.size;
      }),
    );
    assert.deepEqual(workers, [1, 0]);
    assert.equal(await page.text(".mending button"), "Mend");
    assert.equal(await page.text("tbody b"), "zfight");
  });

  test("goes back to the report and its profile when a check is cancelled", async () => {
    await page.drop(put("wall.glb", glb()));
    const seen = await page.browser.run((profile) => {
      document.querySelector("#ov2-finding-1").click();
      const control = document.querySelector(profile);
      control.value = "bake";
      control.dispatchEvent(new Event("change"));
      const before = window.working.size;
      document.querySelector(".busy .cancel").click();
      return [before, window.working.size, control.value];
    }, PROFILE);
    assert.deepEqual(seen, [1, 0, "default"]);
    assert.match(await page.text(".details h2"), /^1\. zfight/);
    await page.select(PROFILE, "bake");
    await assertAsCommand(folder, "wall.glb", "--profile", "bake");
    await page.select(PROFILE, "default");
  });

  test("has asked for nothing but the site's own files", async () => {
    await refusalOf("far.gltf", gltf({ uri: `${page.server.url}far.bin` }));
    assert.ok(page.served.includes("GET /audit/worker/audit.wasm"));
    const isOwn = (line) => line.startsWith("GET /") && existsSync(join(site, line.slice(4)));
    assert.deepEqual(
      page.served.filter((line) => !isOwn(line)),
      [],
    );
    const isLocal = (url) => url.startsWith(page.server.url) || /^(data|blob):/.test(url);
    assert.deepEqual(
      page.browser.requests.filter((url) => !isLocal(url)),
      [],
    );
  });
});
