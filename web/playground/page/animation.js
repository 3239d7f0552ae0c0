// How homes move. Each is a function of the time alone, so a scene is the same on every visit.
import { clamp } from "./viewer/vectors.js";

/** @import { Vec2 } from "./bindings/js/index.js" */

export const ORBIT = 42;
/** In seconds: units gather, fight while the camera swings, and go back. */
const BATTLE = 24;
/** The fight's width against the camps'. It leaves too little room for the plates. */
const MELEE = 0.55;
/** How far a unit strays in the fight. */
const FOOTWORK = 10;
/** The camera's swing, as a share of half the scene's width. It outruns a gliding body. */
const PAN = 0.4;

/**
 * From 0 to 1, evenly spread.
 * @param {number} id @param {number} salt
 */
export function scatter(id, salt) {
  const mixed = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(salt, 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return (Math.imul(again ^ (again >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** A place on a circle about (0, 0). @param {number} id @param {number} seconds @returns {Vec2} */
export function orbitOf(id, seconds) {
  const angle = 2.4 * id + seconds * (0.35 + 0.4 * scatter(id, 5)) * (id % 2 ? 1 : -1);
  return { x: ORBIT * Math.cos(angle), y: ORBIT * Math.sin(angle) };
}

/**
 * Eases from 0 to 1 between two times of each battle.
 * @param {number} seconds @param {number} from @param {number} to
 */
function eased(seconds, from, to) {
  const share = clamp(((seconds % BATTLE) - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** How far the camera has slid the ground. @param {number} seconds @param {number} halfWidth */
export function panAt(seconds, halfWidth) {
  const swing = eased(seconds, 8, 8.5) - 2 * eased(seconds, 10, 10.8) + eased(seconds, 12.5, 13);
  return PAN * halfWidth * swing;
}

/**
 * How far a unit has come from its camp. The fight is about (0, 0).
 * @param {number} id @param {number} seconds @param {Vec2} camp @returns {Vec2}
 */
export function marchOf(id, seconds, camp) {
  const gathered = eased(seconds, 0, 4) - eased(seconds, 16, 21);
  const inward = gathered * (1 - MELEE);
  const stride = 1 - gathered * (1 - FOOTWORK / ORBIT);
  const { x, y } = orbitOf(id, seconds);
  return { x: x * stride - camp.x * inward, y: y * stride - camp.y * inward };
}
