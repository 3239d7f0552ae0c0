// The index of index.h.
import { Overlap2dError, check, checkKeys, checkWithMessage, native, placeAmong } from "./core.js";
import { readArray, readUint32, slot, withBlocks } from "./core.js";
import { holdOutline, writeShape, writeShapes } from "./shapes.js";

/** @import { Outline } from "./polygon.js" */
/** @import { Shape } from "./shapes.js" */

const MEETINGS = /** @type {const} */ (["any-point", "interiors"]);

/**
 * What counts as meeting: the answer of `intersects`, or that of `interiorsMeet`.
 * @typedef {(typeof MEETINGS)[number]} Meeting
 */

/** @param {Meeting | undefined} meeting */
function codeOf(meeting) {
  return placeAmong(MEETINGS, meeting ?? "any-point", "meeting");
}

/**
 * Finds, exactly, which of many shapes meet each other or a given shape. They are known by their
 * places in the array last set. Answers come in no useful order.
 */
export class ShapeIndex {
  #address;
  #count = 0;
  /** @type {Outline[]} */
  #outlines = [];

  constructor() {
    check(native().ov2_index_create(0, slot.answer));
    this.#address = readUint32(slot.answer);
  }

  get #index() {
    if (!this.#address) throw new Overlap2dError("stale", "the index has been disposed of");
    return this.#address;
  }

  #forgetShapes() {
    for (const outline of this.#outlines.splice(0)) outline.release();
    this.#count = 0;
  }

  /**
   * Replaces the contents with copies of the shapes. If it throws, the index is empty.
   * @param {readonly Shape[]} shapes
   */
  set(shapes) {
    const index = this.#index;
    check(native().ov2_index_set(index, 0, 0, 0));
    this.#forgetShapes();
    withBlocks((allocate) => {
      const first = writeShapes(shapes, allocate, "the shapes", (i) => `shape ${i}`);
      checkWithMessage(native().ov2_index_set(index, first, shapes.length, slot.error));
    });
    this.#outlines = shapes.flatMap((shape) => holdOutline(shape) ?? []);
    this.#count = shapes.length;
  }

  /**
   * Each pair that meets, once, with a < b. With `other`, b is a shape of that index instead.
   * @param {{ other?: ShapeIndex, meeting?: Meeting }} [options]
   * @returns {{ a: number, b: number }[]}
   */
  pairs(options = {}) {
    if (options instanceof ShapeIndex) throw new TypeError("pass the other index as { other }");
    checkKeys(options, ["other", "meeting"]);
    const { other, meeting } = options;
    if (other !== undefined && !(other instanceof ShapeIndex)) {
      throw new TypeError("other must be a ShapeIndex");
    }
    const question = [this.#index, other ? other.#index : 0, codeOf(meeting)];
    checkWithMessage(native().ov2_index_pairs(...question, slot.answer, slot.extra, slot.error));
    return readArray(readUint32(slot.answer), readUint32(slot.extra), 8, (at) => ({
      a: readUint32(at),
      b: readUint32(at + 4),
    }));
  }

  /**
   * The places of the shapes that meet a shape.
   * @param {Shape} shape @param {{ meeting?: Meeting }} [options] @returns {number[]}
   */
  query(shape, options = {}) {
    checkKeys(options, ["meeting"]);
    const question = [this.#index, writeShape(slot.a, shape), codeOf(options.meeting)];
    return withBlocks((allocate) => {
      const found = allocate(4 * this.#count);
      checkWithMessage(
        native().ov2_index_query(...question, found, this.#count, slot.answer, slot.error),
      );
      return readArray(found, readUint32(slot.answer), 4, readUint32);
    });
  }

  /** Gives back its memory. Any later call but this one throws. */
  dispose() {
    native().ov2_index_free(this.#address);
    this.#address = 0;
    this.#forgetShapes();
  }
}
