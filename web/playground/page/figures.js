// A figure is a shape as the page keeps it: a kind, and the numbers that the command's text for
// that shape has. Unlike a library shape it holds no memory, and fits in an address or a message.
import * as ov from "./bindings/js/index.js";

/** @import { Bounds, Shape, Vec2 } from "./bindings/js/index.js" */
/** @typedef {Shape["kind"]} Kind */
/** @typedef {{ kind: Kind, numbers: number[] }} Figure */

/** Each kind in the square from (-1, -1) to (1, 1). @type {Record<Kind, number[]>} */
export const TEMPLATES = {
  point: [0, 0],
  segment: [-1, -1, 1, 1],
  triangle: [-1, -1, 1, -1, 0, 1],
  box: [0, 0, 2, 2, 0],
  polygon: [-1, -1, 1, -1, 1, 1, 0.4, 1, 0.4, -0.2, -0.4, -0.2, -0.4, 1, -1, 1],
  circle: [0, 0, 1],
  ellipse: [0, 0, 1, 1, 0],
  capsule: [0, 0, 0, 0, 1],
  "rounded-box": [0, 0, 2, 2, 0.6, 0],
};
export const KINDS = /** @type {Kind[]} */ (Object.keys(TEMPLATES));

/** The others have a centre or two ends, then sizes, then perhaps an angle. @param {Kind} kind */
export function hasCorners(kind) {
  return ["point", "segment", "triangle", "polygon"].includes(kind);
}

/** Whether a figure's number is an x or a y. @param {Kind} kind @param {number} i its place */
export function isCoordinate(kind, i) {
  return hasCorners(kind) || i < (kind === "capsule" ? 4 : 2);
}

/** @param {Kind} kind */
export function hasArea(kind) {
  return kind !== "point" && kind !== "segment";
}

/** @param {Kind} kind @param {Vec2} centre @param {Vec2} half its extent @returns {Figure} */
export function figureAbout(kind, centre, half) {
  const least = Math.min(half.x, half.y);
  if (kind === "capsule") {
    const [x, y] = [half.x - least, half.y - least];
    return { kind, numbers: [centre.x - x, centre.y - y, centre.x + x, centre.y + y, least] };
  }
  const numbers = TEMPLATES[kind].map((number, i) => {
    const axis = i % 2 ? "y" : "x";
    return number * half[axis] + (isCoordinate(kind, i) ? centre[axis] : 0);
  });
  if (kind === "circle") numbers[2] = least;
  if (kind === "rounded-box") numbers[4] = TEMPLATES[kind][4] * least;
  return { kind, numbers };
}

/** @param {number[]} numbers @returns {Vec2[]} */
export function pointsIn(numbers) {
  return numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));
}

/** @param {Vec2[]} points @returns {Bounds} */
export function boundsOf(points) {
  /** @param {(a: number, b: number) => number} pick */
  const end = (pick) => points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  return { low: end(Math.min), high: end(Math.max) };
}

/**
 * Lends the library's shape for a figure to a task.
 * @template T @param {Figure} figure @param {(shape: Shape) => T} task
 */
export function withShape({ kind, numbers }, task) {
  const [x, y, across, up] = numbers;
  const last = numbers[numbers.length - 1];
  if (kind === "box") return task(ov.box({ x, y }, across, up, last));
  if (kind === "circle") return task(ov.circle({ x, y }, across));
  if (kind === "ellipse") return task(ov.ellipse({ x, y }, across, up, last));
  if (kind === "capsule") return task(ov.capsule({ x, y }, { x: across, y: up }, last));
  if (kind === "rounded-box") return task(ov.roundedBox({ x, y }, across, up, numbers[4], last));
  if (kind !== "polygon") return task({ kind, corners: pointsIn(numbers) });
  const outline = new ov.Polygon(pointsIn(numbers));
  try {
    return task(ov.polygonAt(outline));
  } finally {
    outline.dispose();
  }
}

/** How far a point is from a figure. @param {Figure} figure @param {Vec2} at */
export function distanceTo(figure, at) {
  return withShape(figure, (shape) => ov.distance(shape, ov.point(at)).length);
}

/** The numbers of the rounded box that a capsule is. @param {number[]} numbers */
function pillOf([x, y, toX, toY, radius]) {
  const width = Math.hypot(toX - x, toY - y) + 2 * radius;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return [(x + toX) / 2, (y + toY) / 2, width, 2 * radius, radius, degrees];
}

/**
 * For drawing a figure that has no corners: its half sizes, its own axes, and the radius that
 * rounds it off.
 * @param {Figure} figure
 */
export function frameOf({ kind, numbers }) {
  const [x, y, across, up = across, ...rest] = kind === "capsule" ? pillOf(numbers) : numbers;
  const [degrees = 0, rounding = 0] = rest.reverse();
  const share = kind === "circle" || kind === "ellipse" ? 1 : 0.5;
  const half = { x: across * share, y: up * share };
  const radius = Math.min(rounding, half.x, half.y);
  const matrix = new DOMMatrix().translate(x, y).rotate(degrees);
  /** @param {Vec2} unit in half sizes @returns {Vec2} */
  const place = (unit) => matrix.transformPoint({ x: unit.x * half.x, y: unit.y * half.y });
  return { half, degrees, radius, matrix, place };
}

export const BOX_CORNERS = pointsIn([1, 1, -1, 1, -1, -1, 1, -1]);
export const AXIS_ENDS = pointsIn([1, 0, 0, 1, -1, 0, 0, -1]);

/** The outline as SVG path data, which a canvas takes too. @param {Figure} figure */
export function pathData(figure) {
  /** @param {Vec2[]} points */
  const texts = (points) => points.map(({ x, y }) => `${x} ${y}`);
  if (hasCorners(figure.kind)) {
    const corners = texts(pointsIn(figure.numbers));
    return `M${corners.join("L")}${hasArea(figure.kind) ? "Z" : ""}`;
  }
  const { half, degrees, radius, matrix, place } = frameOf(figure);
  if (figure.kind === "box") return `M${texts(BOX_CORNERS.map(place)).join("L")}Z`;
  if (figure.kind === "capsule" || figure.kind === "rounded-box") {
    const arcs = BOX_CORNERS.map(({ x, y }) => {
      const onSide = { x: x * half.x, y: y * (half.y - radius) };
      const onTopOrBottom = { x: x * (half.x - radius), y: y * half.y };
      const inTurn = x === y ? [onSide, onTopOrBottom] : [onTopOrBottom, onSide];
      return texts(inTurn.map((at) => matrix.transformPoint(at))).join(
        `A${radius} ${radius} 0 0 1 `,
      );
    });
    return `M${arcs.join("L")}Z`;
  }
  const ends = texts(AXIS_ENDS.map(place));
  return `M${[...ends, ends[0]].join(`A${half.x} ${half.y} ${degrees} 0 1 `)}Z`;
}

/** As the overlap2d command reads it. @param {Figure} figure */
export function wellKnownText({ kind, numbers }) {
  if (!hasCorners(kind)) return `${kind.replace("-", "").toUpperCase()} (${numbers.join(" ")})`;
  const corners = pointsIn(numbers).map(({ x, y }) => `${x} ${y}`);
  if (hasArea(kind)) return `${kind.toUpperCase()} ((${[...corners, corners[0]].join(", ")}))`;
  return `${kind === "point" ? "POINT" : "LINESTRING"} (${corners.join(", ")})`;
}
