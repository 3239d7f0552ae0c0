// Checks the Unity package's layout, with stand-ins for what would be cross-built.
import assert from "node:assert/strict";
import { posix } from "node:path";
import { test } from "node:test";
import { contentsOf } from "../../bindings/unity/packing/contents.js";
import { metasOf } from "../../bindings/unity/packing/meta.js";
import { ROOT } from "../../scripts/single-file/files.js";

const standIn = (path) => Buffer.from(path.padEnd(20000));
const { files } = contentsOf(ROOT, standIn);
const metas = [...files.keys()].filter((path) => path.endsWith(".meta"));
const guidOf = (meta) => /^guid: ([0-9a-f]{32})$/m.exec(files.get(meta))[1];

test("each file and folder that Unity sees has a meta, and a GUID of its own", () => {
  const wanted = new Set();
  for (const file of files.keys()) {
    const parts = file.split("/");
    if (!file.endsWith(".meta") && parts[0] !== "Documentation~") {
      parts.forEach((_, last) => wanted.add(`${parts.slice(0, last + 1).join("/")}.meta`));
    }
  }
  wanted.delete("Samples~.meta");
  assert.deepEqual(new Set(metas), wanted);
  assert.equal(new Set(metas.map(guidOf)).size, metas.length);
  assert.deepEqual([...metasOf([".hidden", "Documentation~/a.md"]).keys()], []);
  assert.throws(() => metasOf(["a.shader"]), /a.shader: .* no importer/);
});

test("each script is in an assembly, whose references exist", () => {
  const paths = [...files.keys()].filter((path) => path.endsWith(".asmdef"));
  const assemblies = paths.map((path) => JSON.parse(files.get(path)));
  for (const path of [...files.keys()].filter((path) => /^(?!Samples~).*\.cs$/.test(path))) {
    assert.ok(
      paths.some((asmdef) => path.startsWith(`${posix.dirname(asmdef)}/`)),
      path,
    );
  }
  const names = assemblies.map(({ name }) => name);
  for (const name of assemblies.flatMap(({ references = [] }) => references)) {
    assert.ok(names.includes(name) || name.startsWith("Unity"), name);
  }
});

test("each plug-in is enabled on its own platforms only", () => {
  const enabled = (path) =>
    [...files.get(`Plugins/${path}.meta`).matchAll(/(\w*)\n +second:\n +enabled: 1/g)].map(
      (match) => match[1],
    );
  assert.deepEqual(enabled("Linux/liboverlap2d_native.so"), ["Editor", "Linux64"]);
  assert.deepEqual(enabled("macOS/liboverlap2d_native.dylib"), ["Editor", "OSXUniversal"]);
  assert.deepEqual(enabled("Windows/overlap2d_native.dll"), ["Editor", "Win64"]);
  assert.deepEqual(enabled("Source/overlap2d_source.c"), ["Android", "WebGL", "iOS"]);
});

test("the macOS library holds both slices, whole and on page boundaries", () => {
  const fat = files.get("Plugins/macOS/liboverlap2d_native.dylib");
  assert.equal(fat.toString("hex", 0, 8), "cafebabe00000002");
  ["x86_64-macos.10.13", "aarch64-macos.11.0"].forEach((target, i) => {
    const [offset, size] = [16, 20].map((field) => fat.readUInt32BE(field + 20 * i));
    assert.equal(offset % 16384, 0);
    const slice = standIn(`${target}/liboverlap2d_native.dylib`);
    assert.ok(fat.subarray(offset, offset + size).equals(slice));
  });
});

test("the components keep the GUIDs that saved scenes refer to", () => {
  const pinned = {
    OverlapCapsule: "1e318d25f29c975736ffa97c7d11c5aa",
    OverlapCircle: "0d38714a4abfd2ff6bd54216d552ddc8",
    OverlapEdge: "0267daef40afc7dc0ceb9c7f715b63dc",
    OverlapEllipse: "0919ab0bb73ee294d3bc493cffa28d0e",
    OverlapPolygon: "eaa9f37538ad9c7bc407e87309cf4a3c",
    OverlapRect: "e3ee8b3b952cfed3a32876cbb2c6024c",
    OverlapRoundedRect: "3d42008f16259a75d931ecc12021d0af",
    OverlapWorld: "3ff39eebc135a74a747dc2075e71b455",
  };
  const components = [...files.keys()].filter(
    (path) => path.startsWith("Runtime/") && files.get(path).includes("[AddComponentMenu("),
  );
  const found = components.map((path) => [posix.basename(path, ".cs"), guidOf(`${path}.meta`)]);
  assert.deepEqual(Object.fromEntries(found), pinned);
});
