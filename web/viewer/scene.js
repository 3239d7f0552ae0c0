// The model in space: each shape once, and where it is placed.
import { Drawing, joined } from "./drawing.js";
import { Box, vectorAt } from "./vectors.js";
/** @import { Finding, Pack } from "./data.js" */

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
      const drawing = new Drawing(pack, packed);
      const corners = Float32Array.from(new Box().add(drawing.points, 3).corners.flat());
      return { drawing, corners, mesh: packed.mesh, rows: /** @type {Float32Array[]} */ ([]) };
    });
    this.shapeOf.forEach((index, instance) => {
      const shape = this.shapes[index];
      if (!shape) return;
      shape.rows.push(this.rowsOf(instance));
      this.box.add(place(shape.corners.slice(), this.rowsOf(instance)), 3);
      if (!this.firstInstances.has(shape.mesh)) this.firstInstances.set(shape.mesh, instance);
    });
  }

  /** @param {number} instance */
  rowsOf(instance) {
    return this.rows.subarray(12 * instance, 12 * instance + 12);
  }

  /**
   * A finding's faces in the world. Those of a UV finding are on their mesh's first instance.
   * @param {Finding} finding @param {"faces" | "toChange"} which
   */
  facesOf(finding, which) {
    const [triangles, edges] = /** @type {Float32Array[][]} */ ([[], []]);
    for (const part of finding.parts) {
      const instance = part.instance ?? this.firstInstances.get(part.mesh);
      const faces = part[which];
      if (instance === undefined || faces === undefined) continue;
      const { drawing } = this.shapes[this.shapeOf[instance]];
      const own = drawing.trianglesOf(this.pack.wholes(faces));
      triangles.push(place(drawing.pointsAt(drawing.cornersOf(own), 3), this.rowsOf(instance)));
      edges.push(place(drawing.pointsAt(drawing.edgesOf(own), 3), this.rowsOf(instance)));
    }
    return { triangles: joined(triangles), edges: joined(edges) };
  }

  /** @param {Finding} finding */
  regionsOf({ regions, source = this.pack }) {
    return regions === undefined ? new Float32Array() : source.floats(regions);
  }
}
