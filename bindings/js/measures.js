// The distances, depths and hits of measures.h.
import { native, readArray, readBool, readNumber, readUint32, readVec2, slot } from "./core.js";
import { writeVec2 } from "./core.js";
import { askOfPair, checkShapeCall, writeShape } from "./shapes.js";

/** @import { Vec2 } from "./core.js" */
/** @import { Shape } from "./shapes.js" */

/**
 * The normal is a unit vector out of the shape, or (0, 0) if the start is in or on it.
 * @typedef {{ distance: number, point: Vec2, normal: Vec2 }} Hit
 */

/**
 * The normal is A's way out. There are no points exactly when the shapes have no common point, and
 * two, the deeper first, where edges lie along each other. Moving A out by a point's depth brings
 * its `onA` to its `onB`.
 * @typedef {{ normal: Vec2, points: { onA: Vec2, onB: Vec2, depth: number }[] }} Manifold
 */

/**
 * The part of a move that can be made, where they then touch, and a unit vector out of the
 * obstacle. All zero if the interiors meet at the start.
 * @typedef {{ fraction: number, move: Vec2, point: Vec2, normal: Vec2 }} Impact
 */

/** @param {number} at */
export function readDistance(at) {
  return { length: readNumber(at), onA: readVec2(at + 8), onB: readVec2(at + 24) };
}

/** @param {number} at */
export function readPenetration(at) {
  return { move: readVec2(at), direction: readVec2(at + 16), depth: readNumber(at + 32) };
}

/** @param {number} at @returns {Manifold} */
export function readManifold(at) {
  const points = readArray(at + 24, readUint32(at), 40, (point) => ({
    onA: readVec2(point),
    onB: readVec2(point + 16),
    depth: readNumber(point + 32),
  }));
  return { normal: readVec2(at + 8), points };
}

/** @param {number} at @returns {Impact | null} */
export function readImpact(at) {
  if (!readBool(at)) return null;
  const [move, point, normal] = readArray(at + 16, 3, 16, readVec2);
  return { fraction: readNumber(at + 8), move, point, normal };
}

/**
 * The distance, which is 0 exactly when the shapes have a common point, and a closest pair.
 * @param {Shape} a @param {Shape} b
 */
export function distance(a, b) {
  return readDistance(askOfPair(native().ov2_distance_of, a, b));
}

/**
 * The shortest move of A that parts it from B. All zero exactly when the interiors do not meet.
 * @param {Shape} a @param {Shape} b
 */
export function penetration(a, b) {
  return readPenetration(askOfPair(native().ov2_penetration_of, a, b));
}

/** The contact points of shapes that touch or overlap. @param {Shape} a @param {Shape} b */
export function manifold(a, b) {
  return readManifold(askOfPair(native().ov2_manifold_of, a, b));
}

/** It is 0 exactly when they share no area. @param {Shape} a @param {Shape} b */
export function sharedArea(a, b) {
  return readNumber(askOfPair(native().ov2_shared_area_of, a, b));
}

/**
 * The first touch with B that blocks a move of A, or null. A may slide along B, or leave it.
 * @param {Shape} a @param {Vec2} move @param {Shape} b
 */
export function sweep(a, move, b) {
  const way = writeVec2(slot.c, move, "the move");
  return readImpact(askOfPair((a, b, answer) => native().ov2_impact_of(a, way, b, answer), a, b));
}

/** @param {number} at @returns {Hit | null} */
export function readHit(at) {
  if (!readBool(at)) return null;
  return { distance: readNumber(at + 8), point: readVec2(at + 16), normal: readVec2(at + 32) };
}

/**
 * The first point of a ray that is in the shape. The direction may have any length but 0.
 * @param {Shape} shape @param {Vec2} from @param {Vec2} direction
 */
export function castRay(shape, from, direction) {
  return cast(native().ov2_cast_ray, shape, from, writeVec2(slot.c, direction, "the direction"));
}

/**
 * The first point of a segment that is in the shape.
 * @param {Shape} shape @param {Vec2} from @param {Vec2} to
 */
export function castSegment(shape, from, to) {
  return cast(native().ov2_cast_segment, shape, from, writeVec2(slot.c, to, "to"));
}

/**
 * @param {(...addresses: number[]) => number} call
 * @param {Shape} shape @param {Vec2} from @param {number} way the address of the last vector
 */
function cast(call, shape, from, way) {
  writeVec2(slot.b, from, "from");
  checkShapeCall(call(writeShape(slot.a, shape), slot.b, way, slot.answer));
  return readHit(slot.answer);
}
