// What dragging does to a figure. Each edit returns a new one, on a grid of the given spacing.
import { bounds, distance, point, segment } from "./bindings/js/index.js";
import { clamp } from "./viewer/vectors.js";
import { AXIS_ENDS, BOX_CORNERS, figureAbout, frameOf, hasCorners } from "./figures.js";
import { isCoordinate, pointsIn, withShape } from "./figures.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Figure, Kind } from "./figures.js" */

/**
 * @typedef {object} Handle
 * @property {"corner" | "end" | "size" | "radius" | "turn"} job
 * @property {Vec2} at
 * @property {(to: Vec2, grid: number) => Figure} drag
 */

export const SNAP_GRID = 0.5;
export const FINE_GRID = 0.001;
export const SNAP_DEGREES = 15;
const TURN_ARM = 1;
/** Digits below this come from sums in binary, as in 0.1 + 0.2. */
const NOISE = 1e-11;

/** Dividing last keeps the decimals short. @param {number} value @param {number} grid */
function rounded(value, grid) {
  return Math.round(value / grid) / +(1 / grid).toPrecision(12);
}

/** Never 0, which would hide its handle. @param {number} length @param {number} grid */
function size(length, grid) {
  return Math.max(rounded(Math.abs(length), grid), grid);
}

/** @param {Figure} figure @param {number} first @param {number[]} values @returns {Figure} */
function changed({ kind, numbers }, first, ...values) {
  return { kind, numbers: numbers.map((number, i) => values[i - first] ?? number) };
}

/**
 * All its points move alike, so that it keeps its shape. The one nearest the grid lands on it.
 * @param {Figure} figure @param {Vec2} by @param {number} grid @returns {Figure}
 */
function slid({ kind, numbers }, by, grid) {
  /** @param {Vec2} at */
  const miss = ({ x, y }) => Math.hypot(x - rounded(x, grid), y - rounded(y, grid));
  const points = pointsIn(numbers.filter((_, i) => isCoordinate(kind, i)));
  const lead = points.reduce((best, at) => (miss(at) < miss(best) - NOISE ? at : best));
  const shift = [rounded(lead.x + by.x, grid) - lead.x, rounded(lead.y + by.y, grid) - lead.y];
  /** @param {number} number @param {number} i */
  const slide = (number, i) =>
    isCoordinate(kind, i) ? rounded(number + shift[i % 2], NOISE) : number;
  return { kind, numbers: numbers.map(slide) };
}

/**
 * By a handle, or whole if there is none.
 * @param {Figure} figure @param {Handle | undefined} handle @param {Vec2} by @param {number} grid
 */
export function dragged(figure, handle, by, grid) {
  if (!handle) return slid(figure, by, grid);
  return handle.drag({ x: handle.at.x + by.x, y: handle.at.y + by.y }, grid);
}

/** @param {Figure} figure @param {number} degrees */
export function turnedTo(figure, degrees) {
  return changed(figure, figure.numbers.length - 1, rounded(degrees % 360, FINE_GRID));
}

/** @param {Figure} figure @returns {Vec2} */
export function middleOf(figure) {
  const { low, high } = withShape(figure, bounds);
  return { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
}

/** Another kind in the same place. @param {Figure} figure @param {Kind} kind @param {Vec2} half */
export function switched(figure, kind, half) {
  const { x, y } = middleOf(figure);
  const centre = { x: rounded(x, SNAP_GRID), y: rounded(y, SNAP_GRID) };
  const { numbers } = figureAbout(kind, centre, half);
  return { kind, numbers: numbers.map((number) => rounded(number, SNAP_GRID)) };
}

/** @param {Figure} figure @returns {Handle[]} */
export function handlesOf(figure) {
  if (figure.kind === "point") return [];
  if (figure.kind === "capsule") return capsuleHandles(figure);
  if (!hasCorners(figure.kind)) return centredHandles(figure);
  return pointHandles(figure, pointsIn(figure.numbers), "corner");
}

/**
 * @param {Figure} figure @param {Vec2[]} points its first numbers @param {Handle["job"]} job
 * @returns {Handle[]}
 */
function pointHandles(figure, points, job) {
  return points.map((at, i) => ({
    job,
    at,
    drag: (to, grid) => changed(figure, 2 * i, rounded(to.x, grid), rounded(to.y, grid)),
  }));
}

/** @param {Figure} figure @returns {Handle[]} */
function capsuleHandles(figure) {
  const ends = pointsIn(figure.numbers.slice(0, 4));
  /** @type {Handle["drag"]} */
  const drag = (to, grid) =>
    changed(figure, 4, size(distance(segment(ends[0], ends[1]), point(to)).length, grid));
  const at = frameOf(figure).place(AXIS_ENDS[1]);
  return [...pointHandles(figure, ends, "end"), { job: "radius", at, drag }];
}

/** @param {Figure} figure @returns {Handle[]} */
function centredHandles(figure) {
  const { half, radius, matrix, place } = frameOf(figure);
  const centre = place({ x: 0, y: 0 });
  /** @param {Vec2} unit @param {Handle["drag"]} drag @returns {Handle} */
  const sizer = (unit, drag) => ({ job: "size", at: place(unit), drag });
  /** @param {Vec2} to */
  const local = (to) => matrix.inverse().transformPoint(to);

  if (figure.kind === "circle") {
    /** @param {Vec2} to */
    const reach = (to) => distance(point(centre), point(to)).length;
    return [sizer(AXIS_ENDS[0], (to, grid) => changed(figure, 2, size(reach(to), grid)))];
  }
  const halves = figure.kind === "ellipse" ? 1 : 2;
  const sizers =
    figure.kind === "box"
      ? BOX_CORNERS.map((unit) =>
          sizer(unit, (to, grid) =>
            changed(figure, 2, 2 * size(local(to).x, grid), 2 * size(local(to).y, grid)),
          ),
        )
      : /** @type {const} */ (["x", "y"]).map((axis, i) =>
          sizer(AXIS_ENDS[i], (to, grid) =>
            changed(figure, 2 + i, halves * size(local(to)[axis], grid)),
          ),
        );
  if (figure.kind === "rounded-box") {
    // It slides along the bottom edge, where no other handle can be in its way.
    const at = matrix.transformPoint({ x: half.x - radius, y: -half.y });
    /** @type {Handle["drag"]} */
    const drag = (to, grid) =>
      changed(figure, 4, clamp(rounded(half.x - local(to).x, grid), 0, Math.min(half.x, half.y)));
    sizers.push({ job: "radius", at, drag });
  }
  /** @type {Handle["drag"]} */
  const turn = (to, grid) => {
    const degrees = (Math.atan2(centre.x - to.x, to.y - centre.y) * 180) / Math.PI;
    return turnedTo(figure, rounded(degrees, grid === SNAP_GRID ? SNAP_DEGREES : 0.1));
  };
  const knob = matrix.transformPoint({ x: 0, y: half.y + TURN_ARM });
  return [...sizers, { job: "turn", at: knob, drag: turn }];
}
