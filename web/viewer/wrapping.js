// A UV layout as the texture repeats: each triangle is moved to the unit square from every tile
// that its box reaches. The painter cuts off what then sticks out.
import { counted } from "./dom.js";
import { Drawing } from "./drawing.js";
/** @import { Pack, PackedDrawing } from "./data.js" */

const MOST_EXTRA_COPIES = 100_000;
/** Faces with more area than this many squares leave nothing to be seen but a blot. */
const MOST_LAYERS = 8;

/**
 * The first tile along an axis, and how many there are.
 * @param {Drawing} drawing @param {number} triangle @param {number} axis
 */
function tilesAlong({ points, corners }, triangle, axis) {
  const at = (/** @type {number} */ corner) => points[2 * corners[3 * triangle + corner] + axis];
  const first = Math.floor(Math.min(at(0), at(1), at(2)));
  return [first, Math.max(Math.ceil(Math.max(at(0), at(1), at(2))) - first, 1)];
}

/** @param {Drawing} drawing */
function countCopies(drawing) {
  let count = 0;
  for (let triangle = 0; triangle < drawing.count; triangle++) {
    count += tilesAlong(drawing, triangle, 0)[1] * tilesAlong(drawing, triangle, 1)[1];
  }
  return count;
}

/** In squares of the texture. @param {Drawing} drawing */
function areaOf({ points, corners }) {
  let area = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [2 * corners[i], 2 * corners[i + 1], 2 * corners[i + 2]];
    const [u, v] = [points[b] - points[a], points[b + 1] - points[a + 1]];
    area += Math.abs(u * (points[c + 1] - points[a + 1]) - v * (points[c] - points[a])) / 2;
  }
  return area;
}

/** @param {Drawing} drawing */
export function leavesSquare(drawing) {
  return drawing.points.some((value) => value < 0 || value > 1);
}

/** Empty if it is worth drawing. @param {Drawing} drawing */
export function whyNotWrap(drawing) {
  const area = areaOf(drawing);
  if (area > MOST_LAYERS)
    return `No Wrap: it would fill the square ${counted(Math.round(area))} times over.`;
  const isTooLong = countCopies(drawing) > drawing.count + MOST_EXTRA_COPIES;
  return isTooLong ? "No Wrap: its faces cross too many tiles." : "";
}

export class WrappedDrawing extends Drawing {
  /** @param {Pack} pack @param {PackedDrawing} packed */
  constructor(pack, packed) {
    super(pack, packed);
    const count = countCopies(this);
    const points = new Float32Array(6 * count);
    const flags = new Uint32Array(count);
    this.firstCopies = new Uint32Array(this.count + 1);
    for (let triangle = 0, copy = 0; triangle < this.count; triangle++) {
      const [[left, columns], [low, rows]] = [0, 1].map((axis) => tilesAlong(this, triangle, axis));
      for (let tile = 0; tile < columns * rows; tile++, copy++) {
        if (this.flags) flags[copy] = this.flags[triangle];
        for (let corner = 0; corner < 3; corner++) {
          const [from, to] = [2 * this.corners[3 * triangle + corner], 6 * copy + 2 * corner];
          points[to] = this.points[from] - left - (tile % columns);
          points[to + 1] = this.points[from + 1] - low - Math.floor(tile / columns);
        }
      }
      this.firstCopies[triangle + 1] = copy;
    }
    this.flags &&= flags;
    this.points = points;
    this.corners = new Uint32Array(3 * count).map((_, i) => i);
    this.count = count;
  }

  /** @param {Uint32Array} triangles As the pack numbers them. */
  copiesOf(triangles) {
    const copies = [];
    for (const triangle of triangles) {
      for (let copy = this.firstCopies[triangle]; copy < this.firstCopies[triangle + 1]; copy++) {
        copies.push(copy);
      }
    }
    return Uint32Array.from(copies);
  }
}
