// The public module. docs/javascript.md is its manual.
export { init, version, Overlap2dError } from "./core.js";
export { Polygon } from "./polygon.js";
export { point, segment, triangle, box, circle, ellipse, polygonAt } from "./shapes.js";
export { capsule, roundedBox, moved, bounds } from "./shapes.js";
export { RELATIONS, LOCATIONS, relate, intersects, interiorsMeet } from "./geometry.js";
export { orient, locate, intersection } from "./geometry.js";
export {
  distance,
  penetration,
  manifold,
  sharedArea,
  sweep,
  castRay,
  castSegment,
} from "./measures.js";
export { batchRelate, batchIntersects, batchInteriorsMeet, batchLocate } from "./batch.js";
export { batchPenetration } from "./batch.js";
export { ShapeIndex } from "./shape_index.js";
export { World } from "./world.js";

/** @typedef {import("./core.js").Vec2} Vec2 */
/** @typedef {import("./core.js").Status} Status */
/** @typedef {import("./shapes.js").Shape} Shape */
/** @typedef {import("./shapes.js").Bounds} Bounds */
/** @typedef {import("./geometry.js").Relation} Relation */
/** @typedef {import("./geometry.js").Location} Location */
/** @typedef {import("./measures.js").Hit} Hit */
/** @typedef {import("./measures.js").Manifold} Manifold */
/** @typedef {import("./measures.js").Impact} Impact */
/** @typedef {import("./shape_index.js").Meeting} Meeting */
/** @typedef {import("./batch.js").Batch} Batch */
/** @typedef {import("./settings.js").BodySettings} BodySettings */
/** @typedef {import("./settings.js").PushOptions} PushOptions */
/** @template [User=unknown] @typedef {import("./world.js").Body<User>} Body */
/** @template [User=unknown] @typedef {import("./world.js").Contact<User>} Contact */
/** @template [User=unknown] @typedef {import("./world.js").Touch<User>} Touch */
/** @template [User=unknown] @typedef {import("./world.js").PushResult<User>} PushResult */
