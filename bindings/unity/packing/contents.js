// Says what goes where in the package.
import { readFileSync } from "node:fs";
import { filesIn } from "../../../scripts/single-file/files.js";
import { metasOf } from "./meta.js";
import { universal } from "./universal.js";

/**
 * The package has the manual, but not the C headers and examples that it links to.
 * @param {[string, Buffer]} file
 * @returns {[string, Buffer | string]}
 */
function withoutLinksOut([path, bytes]) {
  const isPage = path.endsWith(".md");
  return [path, isPage ? bytes.toString().replace(/\[([^\]]*)\]\(\.\.\/[^)]*\)/g, "$1") : bytes];
}

/**
 * @param {string} root of the project
 * @param {(path: string) => Buffer} built reads what `pack` has built
 * @returns {{name: string, files: Map<string, Buffer | string>}}
 */
export function contentsOf(root, built) {
  /** @param {string} path */
  const read = (path) => readFileSync(`${root}/${path}`);
  /** @type {(folder: string, to: string) => [string, Buffer][]} */
  const copy = (folder, to) =>
    filesIn(`${root}/${folder}`).map((path) => [to + path, read(`${folder}/${path}`)]);

  const manifest = "bindings/unity/package/package.json";
  const { name, version } = JSON.parse(read(manifest).toString());
  if (!read("include/overlap2d/base.h").includes(`#define OV2_VERSION "${version}"`)) {
    throw new Error(`${manifest}: the version, ${version}, is not OV2_VERSION`);
  }

  const macos = ["x86_64-macos.10.13", "aarch64-macos.11.0"];
  const slices = macos.map((target) => built(`${target}/liboverlap2d_native.dylib`));
  /** @type {Map<string, Buffer | string>} */
  const files = new Map([
    ...copy("bindings/unity/package", ""),
    ...copy("bindings/csharp", "Runtime/Binding/").filter(([path]) => path.endsWith(".cs")),
    ["Runtime/Binding/Overlap2d.asmdef", read("bindings/unity/packing/Overlap2d.asmdef")],
    ...copy("docs", "Documentation~/").map(withoutLinksOut),
    ["LICENSE.md", read("LICENSE")],
    ["Plugins/Linux/liboverlap2d_native.so", built("x86_64-linux-gnu.2.17/liboverlap2d_native.so")],
    ["Plugins/macOS/liboverlap2d_native.dylib", universal(slices)],
    // IL2CPP writes an Overlap2d.cpp, and on a Mac their object files could have one name.
    ["Plugins/Source/overlap2d_source.c", built("overlap2d.c")],
    ["Plugins/Windows/overlap2d_native.dll", built("x86_64-windows-gnu/overlap2d_native.dll")],
  ]);
  metasOf([...files.keys()]).forEach((text, path) => files.set(path, text));
  return { name: `${name}-${version}`, files };
}
