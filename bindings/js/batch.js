// Many tests in one call. The arrays are copied in, and the answers out.
import { Overlap2dError, checkKeys, checkWithMessage, memory, native, placeAmong } from "./core.js";
import { readArray, slot, withBlocks, writeUint32 } from "./core.js";
import { readPenetration } from "./measures.js";
import { KINDS, writeShape, writeShapes } from "./shapes.js";

/** @import { Shape } from "./shapes.js" */

/**
 * @typedef {object} Batch
 * @property {"point" | "segment" | "triangle"} kind
 * @property {Float32Array | Float64Array} vertices
 * @property {number} [stride] how many numbers a vertex has; 2
 * @property {number} [x] which of them is x; 0
 * @property {number} [y] which of them is y; 1
 * @property {Uint16Array | Uint32Array} [indices] a vertex for each corner; 0, 1, 2...
 */

const PENETRATION_SIZE = 40;

/** @param {Batch} batch @param {string} name */
function measure(batch, name) {
  checkKeys(batch, ["kind", "vertices", "stride", "x", "y", "indices"]);
  const { vertices, stride = 2, x = 0, y = 1, indices } = batch;
  const corners = placeAmong(KINDS.slice(0, 3), batch.kind, `${name}: kind`) + 1;
  if (!(vertices instanceof Float32Array || vertices instanceof Float64Array)) {
    throw new TypeError(`${name}: vertices must be a Float32Array or a Float64Array`);
  }
  if (indices && !(indices instanceof Uint16Array || indices instanceof Uint32Array)) {
    throw new TypeError(`${name}: indices must be a Uint16Array or a Uint32Array`);
  }
  /** @param {string} fault */
  const refusal = (fault) => new Overlap2dError("argument", `${name}: ${fault}`);
  if (![stride, x, y].every(Number.isInteger) || Math.min(x, y) < 0 || Math.max(x, y) >= stride) {
    throw refusal("stride, x and y must be whole, with x and y from 0 to below stride");
  }
  const vertexCount = vertices.length / stride;
  if (!Number.isInteger(vertexCount)) {
    throw refusal(`${vertices.length} numbers do not make whole vertices of ${stride}`);
  }
  const cornerCount = indices?.length ?? vertexCount;
  if (cornerCount % corners) {
    throw refusal(`${cornerCount} corners do not make whole ${batch.kind}s`);
  }
  return { corners, count: cornerCount / corners, vertexCount, stride, x, y };
}

/**
 * Writes an ov2_batch, and returns how many shapes it has.
 * @param {number} at @param {Batch} batch @param {string} name
 * @param {(size: number) => number} allocate
 */
function writeBatch(at, batch, name, allocate) {
  const { corners, count, vertexCount, stride, x, y } = measure(batch, name);
  const { vertices, indices } = batch;
  const size = vertices.BYTES_PER_ELEMENT;
  const data = allocate(vertices.byteLength);
  const order = indices ? allocate(4 * indices.length) : 0;
  const { buffer } = memory();
  (size === 4 ? new Float32Array(buffer, data) : new Float64Array(buffer, data)).set(vertices);
  if (indices) new Uint32Array(buffer, order).set(indices);
  const layout = [data + x * size, data + y * size, stride * size];
  const fields = [corners, Number(size === 4), count, ...layout, order, vertexCount];
  fields.forEach((value, i) => writeUint32(at + 4 * i, value));
  return count;
}

/**
 * Makes a call on `slot.a` and `slot.b` that gives a byte for each answer.
 * @param {(...addresses: number[]) => number} call @param {number} count
 * @param {(size: number) => number} allocate @returns {Uint8Array}
 */
function collect(call, count, allocate) {
  const answers = allocate(count);
  checkWithMessage(call(slot.a, slot.b, answers, slot.error));
  return new Uint8Array(memory().buffer, answers, count).slice();
}

/** @param {(...addresses: number[]) => number} call @param {Batch} a @param {Batch} b */
function askOfBatches(call, a, b) {
  return withBlocks((allocate) => {
    const countA = writeBatch(slot.a, a, "batch A", allocate);
    const countB = writeBatch(slot.b, b, "batch B", allocate);
    return collect(call, countA === 1 ? countB : countA, allocate);
  });
}

/**
 * For each i, how shape i of A stands to shape i of B, as a place in RELATIONS. The counts must
 * match, unless one is 1: that shape then meets all of the other batch.
 * @param {Batch} a @param {Batch} b
 */
export function batchRelate(a, b) {
  return askOfBatches(native().ov2_batch_relate, a, b);
}

/** As batchRelate, with 1 for any common point and 0 for none. @param {Batch} a @param {Batch} b */
export function batchIntersects(a, b) {
  return askOfBatches(native().ov2_batch_intersects, a, b);
}

/** As batchRelate, with 1 where they more than touch. @param {Batch} a @param {Batch} b */
export function batchInteriorsMeet(a, b) {
  return askOfBatches(native().ov2_batch_interiors_meet, a, b);
}

/** Where each point is, as a place in LOCATIONS. @param {Shape} shape @param {Batch} points */
export function batchLocate(shape, points) {
  return withBlocks((allocate) => {
    writeShape(slot.a, shape);
    const count = writeBatch(slot.b, points, "batch of points", allocate);
    return collect(native().ov2_batch_locate, count, allocate);
  });
}

/**
 * For each i, what `penetration` gives for shape i of A and shape i of B, which are of any kinds.
 * @param {readonly Shape[]} a @param {readonly Shape[]} b
 */
export function batchPenetration(a, b) {
  return withBlocks((allocate) => {
    const firstA = writeShapes(a, allocate, "A", (i) => `shape A of pair ${i}`);
    const firstB = writeShapes(b, allocate, "B", (i) => `shape B of pair ${i}`);
    if (a.length !== b.length) {
      throw new Overlap2dError("argument", `A has ${a.length} shapes but B has ${b.length}`);
    }
    const answers = allocate(PENETRATION_SIZE * a.length);
    checkWithMessage(native().ov2_batch_penetration(firstA, firstB, a.length, answers, slot.error));
    return readArray(answers, a.length, PENETRATION_SIZE, readPenetration);
  });
}
