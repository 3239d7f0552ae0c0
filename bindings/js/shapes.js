// Shapes are plain objects, copied into an ov2_shape for each call.
import { check, checkWithMessage, native, placeAmong, readNumber, readUint32 } from "./core.js";
import { readArray, readVec2, slot, writeNumber, writeUint32, writeVec2 } from "./core.js";
import { outlineOf } from "./polygon.js";

/** @import { Vec2 } from "./core.js" */
/** @import { Polygon } from "./polygon.js" */

/**
 * A closed set. Degrees turn counter-clockwise when y is up, and multiples of 90 are exact.
 * @typedef {{ kind: "point" | "segment" | "triangle", corners: Vec2[] }
 *   | { kind: "box", center: Vec2, width: number, height: number, degrees: number }
 *   | { kind: "circle", center: Vec2, radius: number }
 *   | { kind: "ellipse", center: Vec2, xRadius: number, yRadius: number, degrees: number }
 *   | { kind: "polygon", outline: Polygon, position: Vec2, degrees: number }
 *   | { kind: "capsule", from: Vec2, to: Vec2, radius: number }
 *   | { kind: "rounded-box", center: Vec2, width: number, height: number, radius: number,
 *       degrees: number }} Shape
 */
/** @typedef {{ low: Vec2, high: Vec2 }} Bounds */

/** From ov2_shape_kind 1 on. */
export const KINDS = /** @type {const} */ ([
  "point",
  "segment",
  "triangle",
  "box",
  "circle",
  "ellipse",
  "polygon",
  "capsule",
  "rounded-box",
]);

const SHAPE_SIZE = 56;

/** @param {Vec2} at @returns {Shape} */
export function point(at) {
  return { kind: "point", corners: [at] };
}

/** @param {Vec2} from @param {Vec2} to @returns {Shape} */
export function segment(from, to) {
  return { kind: "segment", corners: [from, to] };
}

/** @param {Vec2} a @param {Vec2} b @param {Vec2} c @returns {Shape} */
export function triangle(a, b, c) {
  return { kind: "triangle", corners: [a, b, c] };
}

/** @param {Vec2} center @param {number} width @param {number} height @returns {Shape} */
export function box(center, width, height, degrees = 0) {
  return { kind: "box", center, width, height, degrees };
}

/** @param {Vec2} center @param {number} radius @returns {Shape} */
export function circle(center, radius) {
  return { kind: "circle", center, radius };
}

/** @param {Vec2} center @param {number} xRadius @param {number} yRadius @returns {Shape} */
export function ellipse(center, xRadius, yRadius, degrees = 0) {
  return { kind: "ellipse", center, xRadius, yRadius, degrees };
}

/**
 * All the points within the radius of a segment.
 * @param {Vec2} from @param {Vec2} to @param {number} radius @returns {Shape}
 */
export function capsule(from, to, radius) {
  return { kind: "capsule", from, to, radius };
}

/**
 * A box of that outer size, rounded as by CSS's border-radius. A radius over half the shorter side
 * counts as that half.
 * @param {Vec2} center @param {number} width @param {number} height @param {number} radius
 * @returns {Shape}
 */
export function roundedBox(center, width, height, radius, degrees = 0) {
  return { kind: "rounded-box", center, width, height, radius, degrees };
}

/**
 * The outline, turned about its (0, 0), which is then moved to the position.
 * @param {Polygon} outline @param {Vec2} [position] @returns {Shape}
 */
export function polygonAt(outline, position = { x: 0, y: 0 }, degrees = 0) {
  return { kind: "polygon", outline, position, degrees };
}

/** Returns the address. @param {number} at @param {Shape} shape */
export function writeShape(at, shape) {
  const kind = placeAmong(KINDS, shape?.kind, "a shape's kind") + 1;
  writeUint32(at, kind);
  switch (shape.kind) {
    case "box":
      writeVec2(at + 8, shape.center, "a box's center");
      writeNumber(at + 24, shape.width, "a box's width");
      writeNumber(at + 32, shape.height, "a box's height");
      writeNumber(at + 40, shape.degrees, "a box's degrees");
      break;
    case "circle":
      writeVec2(at + 8, shape.center, "a circle's center");
      writeNumber(at + 24, shape.radius, "a circle's radius");
      break;
    case "ellipse":
      writeVec2(at + 8, shape.center, "an ellipse's center");
      writeNumber(at + 24, shape.xRadius, "an ellipse's xRadius");
      writeNumber(at + 32, shape.yRadius, "an ellipse's yRadius");
      writeNumber(at + 40, shape.degrees, "an ellipse's degrees");
      break;
    case "polygon":
      writeVec2(at + 8, shape.position, "a polygon's position");
      writeNumber(at + 24, shape.degrees, "a polygon's degrees");
      writeUint32(at + 32, outlineOf(shape.outline).address);
      break;
    case "capsule":
      writeVec2(at + 8, shape.from, "a capsule's from");
      writeVec2(at + 24, shape.to, "a capsule's to");
      writeNumber(at + 40, shape.radius, "a capsule's radius");
      break;
    case "rounded-box":
      writeVec2(at + 8, shape.center, "a rounded box's center");
      writeNumber(at + 24, shape.width, "a rounded box's width");
      writeNumber(at + 32, shape.height, "a rounded box's height");
      writeNumber(at + 40, shape.degrees, "a rounded box's degrees");
      writeNumber(at + 48, shape.radius, "a rounded box's radius");
      break;
    default:
      if (shape.corners?.length !== kind) {
        throw new TypeError(`a ${shape.kind}'s corners must be an array of ${kind}`);
      }
      for (let i = 0; i < kind; i++) writeVec2(at + 8 + 16 * i, shape.corners[i], "a corner");
  }
  return at;
}

/**
 * Copies shapes to a new block, and returns its address.
 * @param {readonly Shape[]} shapes @param {(size: number) => number} allocate
 * @param {string} name of them all @param {(i: number) => string} nameOf one
 */
export function writeShapes(shapes, allocate, name, nameOf) {
  if (!Array.isArray(shapes)) throw new TypeError(`${name} must be an array`);
  const first = allocate(SHAPE_SIZE * shapes.length);
  let i = 0;
  try {
    for (; i < shapes.length; i++) writeShape(first + SHAPE_SIZE * i, shapes[i]);
  } catch (error) {
    if (error instanceof Error) error.message = `${nameOf(i)}: ${error.message}`;
    throw error;
  }
  return first;
}

/** Keeps a shape's polygon alive, if it has one, until it is released. @param {Shape} shape */
export function holdOutline(shape) {
  return shape.kind === "polygon" ? outlineOf(shape.outline).hold() : undefined;
}

/** @param {number} at @param {Polygon | undefined} outline if it is a polygon @returns {Shape} */
export function readShape(at, outline) {
  const code = readUint32(at);
  const kind = KINDS[code - 1];
  const [first, ...rest] = [readVec2(at + 8), ...readArray(at + 24, 4, 8, readNumber)];
  switch (kind) {
    case "box":
      return box(first, rest[0], rest[1], rest[2]);
    case "circle":
      return circle(first, rest[0]);
    case "ellipse":
      return ellipse(first, rest[0], rest[1], rest[2]);
    case "polygon":
      return polygonAt(/** @type {Polygon} */ (outline), first, rest[0]);
    case "capsule":
      return capsule(first, readVec2(at + 24), rest[2]);
    case "rounded-box":
      return roundedBox(first, rest[0], rest[1], rest[3], rest[2]);
    default:
      return { kind, corners: readArray(at + 8, code, 16, readVec2) };
  }
}

/** For a call on the shape in `slot.a`: says what is wrong with it. @param {number} status */
export function checkShapeCall(status) {
  if (status !== 0) checkWithMessage(native().ov2_shape_check(slot.a, slot.error));
  check(status);
}

/**
 * Makes a call of the form (a, b, answer), and returns the answer's address.
 * @param {(a: number, b: number, answer: number) => number} call @param {Shape} a @param {Shape} b
 */
export function askOfPair(call, a, b) {
  const status = call(writeShape(slot.a, a), writeShape(slot.b, b), slot.answer);
  if (status !== 0) {
    checkWithMessage(native().ov2_shape_check(slot.a, slot.error), "shape A: ");
    checkWithMessage(native().ov2_shape_check(slot.b, slot.error), "shape B: ");
    check(status);
  }
  return slot.answer;
}

/**
 * A new shape, with `by` added to the corners, ends, center or position.
 * @param {Shape} shape @param {Vec2} by
 */
export function moved(shape, by) {
  native().ov2_shape_moved(slot.answer, writeShape(slot.a, shape), writeVec2(slot.b, by, "by"));
  return readShape(slot.answer, shape.kind === "polygon" ? shape.outline : undefined);
}

/** An upright box that covers the shape, closely. @param {Shape} shape @returns {Bounds} */
export function bounds(shape) {
  checkShapeCall(native().ov2_shape_bounds(writeShape(slot.a, shape), slot.answer, slot.extra));
  return { low: readVec2(slot.answer), high: readVec2(slot.extra) };
}
