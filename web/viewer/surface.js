// A shape with what shades it: UVs, normals, vertex colours and each triangle's material.
import { Drawing } from "./drawing.js";
/** @import { Pack, PackedShape } from "./data.js" */

/** Numbers for each vertex, and steps in a unit, as in report/pictures/pack_shading.c. */
const SHADING = /** @type {const} */ ([
  ["uvs", 2, 1 << 14],
  ["normals", 3, 63],
  ["darkness", 3, 255],
]);

const STARTS_FACE = 8;

export class Surface extends Drawing {
  /** @param {Pack} pack @param {PackedShape} packed */
  constructor(pack, packed) {
    super(pack, packed);
    this.pack = pack;
    this.packed = packed;
  }

  /** @param {Uint32Array} faces Ascending. */
  trianglesOf(faces) {
    const { faceNumbers } = this.packed;
    if (!this.flags && faceNumbers === undefined) return faces;
    const numbers = faceNumbers === undefined ? null : this.pack.wholes(faceNumbers);
    const found = [];
    for (let triangle = 0, face = -1, next = 0; triangle < this.count; triangle++) {
      if (numbers) face = numbers[triangle];
      else if (this.flags && this.flags[triangle] & STARTS_FACE) face++;
      while (face > faces[next]) next++;
      if (next === faces.length) break;
      if (face === faces[next]) found.push(triangle);
    }
    return Uint32Array.from(found);
  }

  /** For attributes 4 to 6. */
  decodeShading() {
    return SHADING.map(([key, width, steps]) => {
      const stream = this.packed[key];
      if (stream === undefined) return null;
      const signed = new Int32Array(this.pack.wholes(stream).buffer);
      return { width, values: new Float32Array(signed).map((value) => value / steps) };
    });
  }

  /**
   * The corners of the triangles, gathered by material so that each is drawn at once.
   * @param {Uint32Array} [triangles] Ascending. All, if absent.
   */
  byMaterial(triangles) {
    const { materialRuns } = this.packed;
    const runs = materialRuns === undefined ? [0, -1] : this.pack.wholes(materialRuns);
    /** @type {Map<number, number[]>} */
    const own = new Map();
    const count = triangles?.length ?? this.count;
    for (let run = 0, i = 0; run < runs.length; run += 2) {
      const list = own.get(runs[run + 1]) ?? [];
      for (; i < count && (triangles?.[i] ?? i) < (runs[run + 2] ?? Infinity); i++) {
        list.push(triangles?.[i] ?? i);
      }
      if (list.length > 0) own.set(runs[run + 1], list);
    }
    const order = new Uint32Array(count);
    let used = 0;
    const spans = [...own].map(([material, list]) => {
      order.set(list, used);
      used += list.length;
      return { material, first: 3 * (used - list.length), count: 3 * list.length };
    });
    return { indices: this.cornersOf(order), spans };
  }
}
