// Usage: node unity_package.test.js RELEASE
// Projects refer to the package by name, and to its scripts and assemblies by GUID.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { contentsOf } from "../../bindings/unity/packing/contents.js";
import { ROOT } from "../../scripts/single-file/files.js";

const released = JSON.parse(readFileSync(join(process.argv[2], "unity_package.json")));
const { files } = contentsOf(ROOT, () => Buffer.alloc(20000));

test("the package keeps its name", () => {
  assert.equal(JSON.parse(files.get("package.json")).name, released.name);
});

// tests/single_file/packing.test.js pins the components' GUIDs.
test("the assemblies keep their GUIDs", () => {
  const guids = {};
  for (const [path, text] of files) {
    if (!path.endsWith(".asmdef")) continue;
    guids[JSON.parse(text).name] = /^guid: (\w+)$/m.exec(files.get(`${path}.meta`))[1];
  }
  assert.deepEqual(guids, { ...guids, ...released.assemblies });
});
