// The WebAssembly instance, its memory and its errors.
//
// The C calls are exported as they are. Structs are read and written at their wasm32 offsets, and
// an ov2_vec2 that C takes by value is passed by address.

/** @typedef {{ x: number, y: number }} Vec2 */
/** @typedef {"argument" | "not-finite" | "memory" | "limit" | "shape" | "stale"} Status */
/** @typedef {Record<string, (...values: (number | bigint)[]) => number>} Calls */

/**
 * From ov2_status 1 on. The later ones come only of an audit or a file, and this has neither.
 * @type {Status[]}
 */
const STATUSES = ["argument", "not-finite", "memory", "limit", "shape", "stale"];

/** What the library refused, in its own words. */
export class Overlap2dError extends Error {
  /** @param {Status} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "Overlap2dError";
    /** @readonly */
    this.status = status;
  }
}

const SLOT_SIZE = 256; // of ov2_error, the largest struct

/** The addresses of room for one call's arguments and answers. */
export const slot = { a: 0, b: 0, c: 0, answer: 0, extra: 0, error: 0 };

/** @type {{ calls: Calls, memory: WebAssembly.Memory } | undefined} */
let instance;
let bytes = new Uint8Array();
let numbers = new DataView(bytes.buffer);

function running() {
  if (!instance) throw new Error("overlap2d is not loaded: await init() first");
  return instance;
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`could not fetch ${address}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Loads the library. Once it is loaded, further calls do nothing.
 * @param {string | URL | ArrayBuffer | Uint8Array} [source] overlap2d.wasm, if not beside this file
 * @returns {Promise<void>}
 */
export async function init(source = new URL("overlap2d.wasm", import.meta.url)) {
  if (instance) return;
  const isAddress = typeof source === "string" || source instanceof URL;
  const code = new Uint8Array(isAddress ? await download(source) : source);
  const made = await WebAssembly.instantiate(code);
  if (instance) return; // another call finished meanwhile, and its addresses may be in use
  const { exports } = made.instance;
  const calls = /** @type {Calls} */ (exports);
  calls._initialize();
  for (const name of Object.keys(slot)) Object.assign(slot, { [name]: calls.malloc(SLOT_SIZE) });
  instance = { calls, memory: /** @type {WebAssembly.Memory} */ (exports.memory) };
}

export function native() {
  return running().calls;
}

/** Any call that allocates may empty this view, so it is not to be kept across one. */
export function memory() {
  if (bytes.length === 0) {
    bytes = new Uint8Array(running().memory.buffer);
    numbers = new DataView(bytes.buffer);
  }
  return numbers;
}

/** @param {number} address */
function readText(address) {
  const rest = new Uint8Array(memory().buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** The version of the C library. */
export function version() {
  return readText(native().ov2_version());
}

/**
 * For a call that takes no ov2_error.
 * @param {number} status @param {Partial<Record<Status, string>>} [causes] where a status has one
 */
export function check(status, causes) {
  if (status === 0) return;
  const word = STATUSES[status - 1];
  throw new Overlap2dError(word, causes?.[word] ?? readText(native().ov2_status_text(status)));
}

/** For a call that was given `slot.error`. @param {number} status @param {string} [place] */
export function checkWithMessage(status, place = "") {
  if (status === 0) return;
  throw new Overlap2dError(STATUSES[status - 1], place + readText(slot.error + 4));
}

/**
 * Runs a task that may ask for blocks of the library's memory, and frees them after it.
 * @template T @param {(allocate: (size: number) => number) => T} task
 */
export function withBlocks(task) {
  /** @type {number[]} */
  const blocks = [];
  try {
    return task((size) => {
      const address = size < 2 ** 31 ? native().malloc(Math.max(size, 1)) : 0;
      if (!address) throw new Overlap2dError("memory", `out of memory for ${size} bytes`);
      blocks.push(address);
      return address;
    });
  } finally {
    for (const address of blocks) native().free(address);
  }
}

/** A DataView would take null for 0, and "" too. @param {unknown} value @param {string} name */
export function numberIn(value, name) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  return value;
}

/** @param {number} address @param {number} value @param {string} name */
export function writeNumber(address, value, name) {
  memory().setFloat64(address, numberIn(value, name), true);
}

/** Returns the address. @param {number} address @param {Vec2} value @param {string} name */
export function writeVec2(address, value, name) {
  if (typeof value?.x !== "number" || typeof value.y !== "number") {
    throw new TypeError(`${name} must be { x, y }, both numbers`);
  }
  memory().setFloat64(address, value.x, true);
  memory().setFloat64(address + 8, value.y, true);
  return address;
}

/** For pointers, sizes and enums too. @param {number} address @param {number} value */
export function writeUint32(address, value) {
  memory().setUint32(address, value, true);
}

/** @param {number} address */
export function readNumber(address) {
  return memory().getFloat64(address, true);
}

/** @param {number} address @returns {Vec2} */
export function readVec2(address) {
  return { x: readNumber(address), y: readNumber(address + 8) };
}

/** @param {number} address */
export function readUint32(address) {
  return memory().getUint32(address, true);
}

/** @param {number} address */
export function readBool(address) {
  return memory().getUint8(address) !== 0;
}

/**
 * @template T
 * @param {number} address @param {number} count @param {number} size of each item
 * @param {(address: number) => T} read
 */
export function readArray(address, count, size, read) {
  return Array.from({ length: count }, (_, i) => read(address + i * size));
}

/** @param {readonly string[]} words @param {string} word @param {string} name */
export function placeAmong(words, word, name) {
  const place = words.indexOf(word);
  if (place < 0) throw new TypeError(`${name} must be one of ${words.join(", ")}`);
  return place;
}

/** A misspelt option would otherwise be ignored. @param {object} given @param {string[]} known */
export function checkKeys(given, known) {
  if (typeof given !== "object" || !given) {
    throw new TypeError(`expected an object with any of ${known.join(", ")}`);
  }
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray) throw new TypeError(`"${stray}" is not one of ${known.join(", ")}`);
}
