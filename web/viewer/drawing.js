/** @import { Pack, PackedDrawing } from "./data.js" */

const WHOLE_FACE = 15;

/** Faces as indexed triangles, in UV or in space. */
export class Drawing {
  /** @param {Pack} pack @param {PackedDrawing} packed */
  constructor(pack, packed) {
    this.points = pack.floats(packed.points);
    this.corners = pack.wholes(packed.corners);
    this.flags = packed.flags === undefined ? null : pack.wholes(packed.flags);
    this.count = this.corners.length / 3;
  }

  /** @param {Uint32Array} triangles */
  cornersOf(triangles) {
    const corners = new Uint32Array(3 * triangles.length);
    for (let i = 0; i < corners.length; i++) {
      corners[i] = this.corners[3 * triangles[Math.floor(i / 3)] + (i % 3)];
    }
    return corners;
  }

  /**
   * Pairs of points, without the cuts across n-gons.
   * @param {Uint32Array} [triangles] All, if absent.
   */
  edgesOf(triangles) {
    const count = triangles?.length ?? this.count;
    const ends = new Uint32Array(6 * count);
    let used = 0;
    for (let i = 0; i < count; i++) {
      const triangle = triangles ? triangles[i] : i;
      const flags = this.flags ? this.flags[triangle] : WHOLE_FACE;
      for (let corner = 0; corner < 3; corner++) {
        if ((flags >> corner) & 1) {
          ends[used++] = this.corners[3 * triangle + corner];
          ends[used++] = this.corners[3 * triangle + ((corner + 1) % 3)];
        }
      }
    }
    return ends.subarray(0, used);
  }

  /** @param {Uint32Array} indices @param {number} width Numbers in each point. */
  pointsAt(indices, width) {
    const points = new Float32Array(width * indices.length);
    for (let i = 0; i < points.length; i++) {
      points[i] = this.points[width * indices[Math.floor(i / width)] + (i % width)];
    }
    return points;
  }
}

/** @param {Float32Array[]} arrays */
export function joined(arrays) {
  const all = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let used = 0;
  for (const array of arrays) {
    all.set(array, used);
    used += array.length;
  }
  return all;
}
