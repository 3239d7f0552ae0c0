// The model in space: each shape once, and where it is placed.
import { joined } from "./drawing.js";
import { Surface } from "./surface.js";
import { Box, vectorAt } from "./vectors.js";
/** @import { Finding, Pack, Part, Vector } from "./data.js" */

/** @typedef {{part: Part, instance: number, triangles: Uint32Array}} Piece */

/** More than these take too long to cast rays at. */
const MOST_NEAR_TRIANGLES = 150_000;

/** @param {ArrayLike<number>} points @param {Vector} centre @param {number} reach */
function comesWithin(points, centre, reach) {
  for (let axis = 0; axis < 3; axis++) {
    let [isBelow, isAbove] = [true, true];
    for (let i = axis; i < points.length; i += 3) {
      isBelow &&= points[i] < centre[axis] - reach;
      isAbove &&= points[i] > centre[axis] + reach;
    }
    if (isBelow || isAbove) return false;
  }
  return true;
}

/** Transforms points in place. @param {Float32Array} points @param {Float32Array} rows */
function place(points, rows) {
  for (let i = 0; i < points.length / 3; i++) {
    const [x, y, z] = vectorAt(points, i);
    for (let at = 0; at < 12; at += 4) {
      points[3 * i + at / 4] = rows[at] * x + rows[at + 1] * y + rows[at + 2] * z + rows[at + 3];
    }
  }
  return points;
}

export class Scene {
  box = new Box();
  /** The first instance of each mesh. @type {Map<number, number>} */
  firstInstances = new Map();

  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    this.shapeOf = pack.wholes(pack.report.instanceShapes);
    this.rows = pack.floats(pack.report.instanceRows);
    this.shapes = pack.report.shapes.map((packed) => {
      const surface = new Surface(pack, packed);
      const corners = Float32Array.from(new Box().add(surface.points, 3).corners.flat());
      return { surface, corners, mesh: packed.mesh, rows: /** @type {Float32Array[]} */ ([]) };
    });
    this.shapeOf.forEach((index, instance) => {
      const shape = this.shapes[index];
      if (!shape) return;
      shape.rows.push(this.rowsOf(instance));
      this.box.add(this.cornersOf(instance), 3);
      if (!this.firstInstances.has(shape.mesh)) this.firstInstances.set(shape.mesh, instance);
    });
  }

  /** @param {number} instance */
  rowsOf(instance) {
    return this.rows.subarray(12 * instance, 12 * instance + 12);
  }

  /** @param {number} instance */
  surfaceOf(instance) {
    return this.shapes[this.shapeOf[instance]].surface;
  }

  /** Those of its shape's box, in the world. @param {number} instance */
  cornersOf(instance) {
    return place(this.shapes[this.shapeOf[instance]].corners.slice(), this.rowsOf(instance));
  }

  /**
   * The faces of a UV finding are on their mesh's first instance.
   * @param {Part[]} parts @param {"faces" | "toChange"} which @returns {Piece[]}
   */
  piecesOf(parts, which) {
    return parts.flatMap((part) => {
      const instance = part.instance ?? this.firstInstances.get(part.mesh);
      const faces = part[which];
      if (instance === undefined || faces === undefined) return [];
      const triangles = this.surfaceOf(instance).trianglesOf(this.pack.wholes(faces));
      return [{ part, instance, triangles }];
    });
  }

  /** A contest's side to keep and its side to change, unless it has only one. @param {Part[]} parts */
  sidesOf(parts) {
    const changed = this.piecesOf(parts, "toChange");
    const taken = new Map(changed.map(({ part, triangles }) => [part, new Set(triangles)]));
    const kept = this.piecesOf(parts, "faces").flatMap((piece) => {
      const triangles = piece.triangles.filter((one) => !taken.get(piece.part)?.has(one));
      return triangles.length > 0 ? [{ ...piece, triangles }] : [];
    });
    return kept.length > 0 && changed.length > 0 ? [kept, changed] : [];
  }

  /** @param {Piece[]} pieces @param {"cornersOf" | "edgesOf"} which */
  pointsOf(pieces, which) {
    const placed = pieces.map(({ instance, triangles }) => {
      const surface = this.surfaceOf(instance);
      return place(surface.pointsAt(surface[which](triangles), 3), this.rowsOf(instance));
    });
    return joined(placed);
  }

  /** Around the whole of their instances. @param {Piece[]} pieces */
  boxOf(pieces) {
    return pieces.reduce((box, { instance }) => box.add(this.cornersOf(instance), 3), new Box());
  }

  /** In the world; null if there are too many. @param {Vector} centre @param {number} reach */
  trianglesNear(centre, reach) {
    const near = new Float32Array(9 * MOST_NEAR_TRIANGLES);
    const one = new Float32Array(9);
    let [used, searched] = [0, 0];
    for (const [instance, shape] of this.shapeOf.entries()) {
      if (!this.shapes[shape] || !comesWithin(this.cornersOf(instance), centre, reach)) continue;
      const { points, corners, count } = this.surfaceOf(instance);
      if ((searched += count) > 10 * MOST_NEAR_TRIANGLES) return null;
      const placed = place(points.slice(), this.rowsOf(instance));
      for (let first = 0; first < corners.length; first += 3) {
        for (let i = 0; i < 9; i++) one[i] = placed[3 * corners[first + ((i / 3) | 0)] + (i % 3)];
        if (!comesWithin(one, centre, reach)) continue;
        if (used === near.length) return null;
        near.set(one, used);
        used += 9;
      }
    }
    return near.subarray(0, used);
  }

  /** @param {Finding} finding */
  regionsOf({ regions, source = this.pack }) {
    return regions === undefined ? new Float32Array() : source.floats(regions);
  }
}
