// ov2_body_settings and ov2_push_options. The defaults are the library's own.
import { checkKeys, memory, native, placeAmong, readBool, readNumber, readUint32 } from "./core.js";
import { readVec2, writeNumber, writeUint32, writeVec2 } from "./core.js";
import { readShape, writeShape } from "./shapes.js";

/** @import { Vec2 } from "./core.js" */
/** @import { Polygon } from "./polygon.js" */
/** @import { Bounds, Shape } from "./shapes.js" */

/**
 * @typedef {object} BodySettings
 * @property {Shape} shape has area, or is a pinned segment; it is scaled, turned, then moved
 * @property {Vec2} [position] (0, 0)
 * @property {number} [degrees] 0
 * @property {Vec2} [scale] (1, 1); negative mirrors
 * @property {number} [weight] 1; a heavier body moves less, and is given up later
 * @property {number} [pace] 1; its share of maxStep
 * @property {number} [layer] 1; two bodies meet only if each one's mask has a bit of the other's
 * @property {number} [mask] all 32 bits
 * @property {boolean} [pinned] is never pushed
 * @property {boolean} [sensor] has contacts, but neither pushes nor is pushed
 * @property {number} [reach] the farthest that it may be from home; Infinity
 */

/**
 * @typedef {object} PushOptions
 * @property {number} [gap] the least distance between bodies; 0
 * @property {Bounds} [bounds] that free bodies stay within; a side may be infinite
 * @property {"both" | "x" | "y" | "+x" | "-x" | "+y" | "-y"} [axes] along which bodies are pushed;
 *   both. With a sign, they go only that way from home.
 * @property {number} [maxStep] the farthest that a step or follow moves a body; 1
 * @property {number} [effort] scales the bound on the work of one step or follow; 1
 * @property {boolean} [ride] in follow, a body moves with its home at any speed, and maxStep limits
 *   only its moving aside
 * @property {boolean} [keepOrder] on a locked axis, bodies keep the order of their homes
 */

export const BODY_SETTINGS_SIZE = 152;
const PUSH_OPTIONS_SIZE = 80;

/**
 * JavaScript's bit operators give signed numbers, so those pass too.
 * @param {number} bits @param {string} name
 */
export function bitsIn(bits, name) {
  if (bits !== bits >>> 0 && bits !== (bits | 0)) throw new TypeError(`${name} must be 32 bits`);
  return bits;
}

/** @param {number} at @param {number} bits @param {string} name */
function writeBits(at, bits, name) {
  writeUint32(at, bitsIn(bits, name));
}

/** @param {number} at @param {boolean} value @param {string} name */
function writeBool(at, value, name) {
  if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false`);
  memory().setUint8(at, Number(value));
}

/** @param {number} at @param {Bounds} bounds */
function writeBounds(at, bounds) {
  writeVec2(at, bounds?.low, "bounds.low");
  writeVec2(at + 16, bounds.high, "bounds.high");
}

/** @param {number} at @param {string} axes */
function writeAxes(at, axes) {
  writeUint32(at, placeAmong(["both", "x", "y", "+x", "-x", "+y", "-y"], axes, "axes"));
}

/**
 * @typedef {[offset: number, write: (at: number, value: never, name: string) => unknown,
 *   read?: (at: number, outline: Polygon | undefined) => unknown]} Field
 */

/** @type {Record<keyof BodySettings, Required<Field>>} */
const BODY_FIELDS = {
  shape: [8, writeShape, readShape],
  position: [64, writeVec2, readVec2],
  degrees: [80, writeNumber, readNumber],
  scale: [88, writeVec2, readVec2],
  weight: [104, writeNumber, readNumber],
  pace: [112, writeNumber, readNumber],
  layer: [120, writeBits, readUint32],
  mask: [124, writeBits, readUint32],
  pinned: [128, writeBool, readBool],
  sensor: [129, writeBool, readBool],
  reach: [144, writeNumber, readNumber],
};

/** @type {Record<keyof PushOptions, Field>} */
const PUSH_FIELDS = {
  gap: [8, writeNumber],
  bounds: [16, writeBounds],
  axes: [48, writeAxes],
  maxStep: [56, writeNumber],
  effort: [64, writeNumber],
  ride: [72, writeBool],
  keepOrder: [73, writeBool],
};

/** @param {number} at @param {Record<string, Field>} fields @param {object} given */
function writeFields(at, fields, given) {
  checkKeys(given, Object.keys(fields));
  for (const [name, [offset, write]] of Object.entries(fields)) {
    const value = Reflect.get(given, name);
    if (value !== undefined) write(at + offset, /** @type {never} */ (value), name);
  }
  return at;
}

/** Over the settings that are there. @param {number} at @param {Partial<BodySettings>} changes */
export function writeBodySettings(at, changes) {
  return writeFields(at, BODY_FIELDS, changes);
}

/** @param {number} at @param {Polygon | undefined} outline if the shape is a polygon */
export function readBodySettings(at, outline) {
  const entries = Object.entries(BODY_FIELDS).map(([name, [offset, , read]]) => [
    name,
    read(at + offset, outline),
  ]);
  return /** @type {Required<BodySettings>} */ (Object.fromEntries(entries));
}

/** @param {number} at @param {PushOptions} options */
export function writePushOptions(at, options) {
  native().ov2_push_defaults(at, PUSH_OPTIONS_SIZE);
  return writeFields(at, PUSH_FIELDS, options);
}
