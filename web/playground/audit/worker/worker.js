// Checks one model, off the page's thread. The page then ends the worker, which frees its memory.
import { DroppedFiles } from "./files.js";
import { Heap } from "./heap.js";
import { isImage } from "./names.js";

/**
 * @typedef {object} Job
 * @property {Map<string, File>} files By their paths.
 * @property {string} [path] Of the model; the first among the files, if absent.
 * @property {number} profile An ov2_profile.
 * @property {boolean} strict
 *
 * @typedef {object} Outcome
 * @property {string} path
 * @property {string[]} models The paths of all that are among the files.
 * @property {string[]} skipped The paths of those that are in a format which is not read.
 * @property {ArrayBuffer} [packed] For the viewer, or else there is an error.
 * @property {string} [error]
 * @property {string} [missing] The name of a file that the model refers to, and did not get.
 * @property {string[]} [wanted] The names of absent images, if some verdict hung on one.
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(path: number) => number} is_model
 * @property {(path: number) => number} why_skipped
 * @property {(...values: number[]) => number} check_model
 * @property {() => number} wants_images
 */

// The C library links the calls of its streams, though nothing here has a stream.
const BAD_DESCRIPTOR = 8;
const NO_STREAMS = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

/** @param {Heap} heap @param {WebAssembly.ModuleImports} page */
async function load(heap, page) {
  const response = await fetch(new URL("audit.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the page's audit.wasm did not load: ${response.status}`);
  const imports = { wasi_snapshot_preview1: NO_STREAMS, page };
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  const core = /** @type {Exports} */ (instance.exports);
  heap.memory = core.memory;
  heap.malloc = core.malloc;
  core._initialize();
  return core;
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function check({ files, path, profile, strict }) {
  const heap = new Heap();
  const dropped = new DroppedFiles(heap, files);
  const paths = [...files.keys()].sort();
  /** @type {Outcome} */
  const outcome = { path: path ?? paths[0], models: [], skipped: [] };
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const written = [];
  /** What audit.c imports. @type {Record<string, (...values: number[]) => boolean>} */
  const page = {
    find_file: (_user, name, bytes, size) => {
      const file = dropped.find(outcome.path, heap.text(name));
      if (!file) return false;
      const address = dropped.load(file);
      heap.view.setUint32(bytes, address, true);
      heap.view.setUint32(size, file.size, true);
      return true;
    },
    write_bytes: (_user, bytes, size) => written.push(heap.bytes(bytes, size).slice()) > 0,
  };
  try {
    const core = await load(heap, page);
    outcome.models = paths.filter((each) => core.is_model(heap.keep(each)));
    outcome.skipped = paths.filter((each) => core.why_skipped(heap.keep(each)));
    outcome.path = path ?? outcome.models[0] ?? outcome.skipped[0] ?? paths[0];
    const model = /** @type {File} */ (files.get(outcome.path));
    const name = heap.keep(outcome.path);
    const error = core.check_model(name, dropped.load(model), model.size, profile, Number(strict));
    if (error) outcome.error = heap.text(error);
    else outcome.packed = await new Blob(written).arrayBuffer();
    const images = dropped.absent.filter(isImage);
    if (!error && images.length > 0 && core.wants_images()) outcome.wanted = images;
  } catch (fault) {
    outcome.error = /** @type {Error} */ (fault).message;
  }
  return { ...outcome, missing: dropped.missing };
}

onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  const outcome = await check(data);
  postMessage(outcome, { transfer: outcome.packed ? [outcome.packed] : [] });
};
