// Checks or mends one model, off the page's thread. The page then ends the worker, which frees its
// memory.
import { DroppedFiles } from "./files.js";
import { Heap } from "./heap.js";
import { isImage, mendedName } from "./names.js";

/**
 * @typedef {object} Job
 * @property {Map<string, File>} files By their paths.
 * @property {string} [path] Of the model; the first among the files, if absent.
 * @property {number} profile An ov2_profile.
 * @property {boolean} strict
 * @property {boolean} [mends] The outcome then has `mended` in place of a report.
 *
 * @typedef {object} Mended
 * @property {string} report The text of `overlap2d fix`.
 * @property {boolean} passes The z-fight check.
 * @property {File[]} files The model, then any new buffers. None if nothing could be changed.
 *
 * @typedef {object} Outcome
 * @property {string} path
 * @property {string[]} models The paths of all that are among the files.
 * @property {string[]} skipped The paths of those that are in a format which is not read.
 * @property {ArrayBuffer} [packed] For the viewer, or else there is an error.
 * @property {number} [fights] How many of its errors are z-fights.
 * @property {number} [otherErrors]
 * @property {Mended} [mended]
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
 * @property {(areFights: number) => number} count_errors
 * @property {() => number} wants_images
 * @property {(...values: number[]) => number} mend_model
 * @property {() => number} mended_passes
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
async function run({ files, path, profile, strict, mends }) {
  const heap = new Heap();
  const dropped = new DroppedFiles(heap, files);
  const paths = [...files.keys()].sort();
  /** @type {Outcome} */
  const outcome = { path: path ?? paths[0], models: [], skipped: [] };
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const written = [];
  /** @type {File[]} */
  const saved = [];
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
    save_file: (name, bytes, size) => {
      // With a type of text, a browser may add ".txt" to the name.
      const type = "application/octet-stream";
      return saved.unshift(new File([heap.bytes(bytes, size)], heap.text(name), { type })) > 0;
    },
  };
  try {
    const core = await load(heap, page);
    outcome.models = paths.filter((each) => core.is_model(heap.keep(each)));
    outcome.skipped = paths.filter((each) => core.why_skipped(heap.keep(each)));
    outcome.path = path ?? outcome.models[0] ?? outcome.skipped[0] ?? paths[0];
    const model = /** @type {File} */ (files.get(outcome.path));
    const given = [
      heap.keep(outcome.path),
      dropped.load(model),
      model.size,
      profile,
      Number(strict),
    ];
    const error = mends
      ? core.mend_model(...given, heap.keep(mendedName(outcome.path)))
      : core.check_model(...given);
    if (error) {
      outcome.error = heap.text(error);
    } else if (mends) {
      const report = await new Blob(written).text();
      outcome.mended = { report, passes: Boolean(core.mended_passes()), files: saved };
    } else {
      outcome.packed = await new Blob(written).arrayBuffer();
      outcome.fights = core.count_errors(1);
      outcome.otherErrors = core.count_errors(0);
      const images = dropped.absent.filter(isImage);
      if (images.length > 0 && core.wants_images()) outcome.wanted = images;
    }
  } catch (fault) {
    outcome.error = /** @type {Error} */ (fault).message;
  }
  return { ...outcome, missing: dropped.missing };
}

onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  const outcome = await run(data);
  postMessage(outcome, { transfer: outcome.packed ? [outcome.packed] : [] });
};
