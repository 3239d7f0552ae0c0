// Checks, surveys or mends one model at a time, off the page's thread. The page then ends the
// worker, which frees its memory.
import { DroppedFiles } from "./files.js";
import { Heap } from "./heap.js";
import { isImage, mendedName } from "./names.js";
/** @import { Summary } from "../viewer/overview.js" */

/**
 * @typedef {object} Job
 * @property {Map<string, File>} files By their paths.
 * @property {string} [path] Of the model. If absent, and there are several, they are only listed.
 * @property {string[]} [paths] In place of that: each has an outcome of its own, in turn.
 * @property {number} profile An ov2_profile.
 * @property {boolean} strict
 * @property {"mend" | "survey"} [task] The outcome then has `mended` or `summary`, and no report.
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
 * @property {boolean} [isList] No model was checked.
 * @property {ArrayBuffer} [packed] For the viewer, or else there is an error.
 * @property {Summary} [summary]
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
 * @property {(...values: number[]) => number} survey_model
 * @property {() => number} surveyed_outcome
 * @property {(areFights: number) => number} count_errors
 * @property {() => number} wants_images
 * @property {(...values: number[]) => number} mend_model
 * @property {() => number} mended_passes
 */

// The C library links the calls of its streams, though nothing here has a stream.
const BAD_DESCRIPTOR = 8;
const NO_STREAMS = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

const OUTCOMES = ["passed", "failed", "skipped", "unreadable"]; // in the order of ov2_outcome

/** @type {WebAssembly.Module | undefined} */
let compiled;

async function compile() {
  const response = await fetch(new URL("audit.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the page's audit.wasm did not load: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Each job has a fresh memory. @param {Heap} heap @param {WebAssembly.ModuleImports} page */
async function load(heap, page) {
  compiled ??= await compile();
  const imports = { wasi_snapshot_preview1: NO_STREAMS, page };
  const instance = await WebAssembly.instantiate(compiled, imports);
  const core = /** @type {Exports} */ (instance.exports);
  heap.memory = core.memory;
  heap.malloc = core.malloc;
  core._initialize();
  return core;
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function run({ files, path, profile, strict, task }) {
  const heap = new Heap();
  const dropped = new DroppedFiles(heap, files);
  const paths = [...files.keys()].sort();
  /** @type {Outcome} */
  const outcome = { path: path ?? paths[0], models: [], skipped: [] };
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const written = [];
  /** @type {File[]} */
  const saved = [];
  /** @type {Summary["tally"]} */
  const tally = [];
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
    note_finding: (severity, kind) =>
      tally.push({ grade: heap.text(severity), kind: heap.text(kind), count: 1 }) > 0,
    save_file: (name, bytes, size) => {
      // With a type of text, a browser may add ".txt" to the name.
      const type = "application/octet-stream";
      return saved.unshift(new File([heap.bytes(bytes, size)], heap.text(name), { type })) > 0;
    },
  };
  try {
    const core = await load(heap, page);
    if (!task) {
      outcome.models = paths.filter((each) => core.is_model(heap.keep(each)));
      outcome.skipped = paths.filter((each) => core.why_skipped(heap.keep(each)));
    }
    outcome.path = path ?? outcome.models[0] ?? outcome.skipped[0] ?? paths[0];
    if (path === undefined && outcome.models.length > 1) return { ...outcome, isList: true };
    const model = /** @type {File} */ (files.get(outcome.path));
    const given = [
      heap.keep(outcome.path),
      dropped.load(model),
      model.size,
      profile,
      Number(strict),
    ];
    if (task === "survey") {
      const fault = core.survey_model(...given);
      const [status, why] = [OUTCOMES[core.surveyed_outcome()], fault ? heap.text(fault) : ""];
      return { ...outcome, summary: { path: outcome.path, status, why, tally } };
    }
    const error = task
      ? core.mend_model(...given, heap.keep(mendedName(outcome.path)))
      : core.check_model(...given);
    if (error) {
      outcome.error = heap.text(error);
    } else if (task) {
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
  for (const path of data.paths ?? [data.path]) {
    const outcome = await run({ ...data, path });
    postMessage(outcome, { transfer: outcome.packed ? [outcome.packed] : [] });
  }
};
