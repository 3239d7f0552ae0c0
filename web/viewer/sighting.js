// Finds where on the model some triangles are, and a direction from which they can be seen.
import { Box, clamp, cross, dot, plus, unit, vectorAt } from "./vectors.js";
/** @import { Vector } from "./data.js" */

/**
 * @typedef {object} Sample The middle of a triangle.
 * @property {Vector} at
 * @property {Vector} normal
 * @property {number} area
 * @property {number} gap Its rival may be this far above it.
 * @property {Vector[]} corners
 *
 * @typedef {Sample & {box: Box}} Spot Triangles that lie together, known by the largest.
 */

const MOST_SAMPLES = 3000;
const MOST_SPOTS = 8;
/** Tests of a ray and a triangle, for the choice of one direction. */
const MOST_RAY_TESTS = 4e6;
/** Of a ray's length: nearer than this, it meets only the surfaces that it starts from. */
const RAY_START = 1e-3;

/** The largest come first. @param {Float32Array} triangles @returns {Sample[]} */
export function samplesOf(triangles, gap = 0) {
  const samples = [];
  const count = triangles.length / 9;
  for (let i = 0; i < count; i += Math.ceil(count / MOST_SAMPLES)) {
    const corners = [0, 1, 2].map((corner) => vectorAt(triangles, 3 * i + corner));
    const [u, v] = [plus(corners[1], corners[0], -1), plus(corners[2], corners[0], -1)];
    const normal = cross(u, v);
    const at = plus(corners[0], plus(u, v), 1 / 3);
    samples.push({ at, normal: unit(normal), area: Math.hypot(...normal) / 2, gap, corners });
  }
  return samples.sort((a, b) => b.area - a.area);
}

/** @param {Sample[]} samples @param {number} reach From a spot's largest triangle. */
export function spotsOf(samples, reach) {
  /** @type {Spot[]} */
  const spots = [];
  for (const sample of samples) {
    let spot = spots.find(({ at }) => Math.hypot(...plus(at, sample.at, -1)) <= reach);
    if (!spot && spots.length < MOST_SPOTS) spots.push((spot = { ...sample, box: new Box() }));
    spot?.box.add(sample.corners.flat(), 3);
  }
  // One surface may be larger than the reach.
  for (let i = spots.length - 1; i > 0; i--) {
    const earlier = spots.find((spot, j) => j < i && spot.box.meets(spots[i].box));
    if (!earlier) continue;
    earlier.box.add(spots.splice(i, 1)[0].box.corners.flat(), 3);
    i = spots.length;
  }
  return spots;
}

/** By Möller and Trumbore. @param {Float32Array} t Triangles. @param {Sample} sample @param {Vector} eye */
export function isBlocked(t, { at: from, gap }, eye) {
  const [dx, dy, dz] = plus(eye, from, -1);
  const start = RAY_START + (4 * gap) / Math.hypot(dx, dy, dz);
  for (let i = 0; i < t.length; i += 9) {
    const ux = t[i + 3] - t[i];
    const uy = t[i + 4] - t[i + 1];
    const uz = t[i + 5] - t[i + 2];
    const vx = t[i + 6] - t[i];
    const vy = t[i + 7] - t[i + 1];
    const vz = t[i + 8] - t[i + 2];
    const px = dy * vz - dz * vy;
    const py = dz * vx - dx * vz;
    const pz = dx * vy - dy * vx;
    const scale = 1 / (ux * px + uy * py + uz * pz);
    const sx = from[0] - t[i];
    const sy = from[1] - t[i + 1];
    const sz = from[2] - t[i + 2];
    const a = (sx * px + sy * py + sz * pz) * scale;
    if (!(a >= 0 && a <= 1)) continue;
    const qx = sy * uz - sz * uy;
    const qy = sz * ux - sx * uz;
    const qz = sx * uy - sy * ux;
    const b = (dx * qx + dy * qy + dz * qz) * scale;
    const along = (vx * qx + vy * qy + vz * qz) * scale;
    if (b >= 0 && a + b <= 1 && along > start && along < 1) return true;
  }
  return false;
}

/** Right, up and towards the eye. @param {number} yaw @param {number} pitch @returns {Vector[]} */
export function axesAt(yaw, pitch) {
  const level = Math.cos(pitch);
  /** @type {Vector[]} */
  const [right, back] = [
    [Math.cos(yaw), 0, -Math.sin(yaw)],
    [Math.sin(yaw) * level, Math.sin(pitch), Math.cos(yaw) * level],
  ];
  return [right, cross(back, right), back];
}

/**
 * The yaw and pitch from which the most is seen, favouring the usual ones, and not from below.
 * @param {Sample[]} points @param {Float32Array} obstacles Triangles.
 * @param {number[]} usual @param {(angles: number[]) => Vector} eyeAt
 * @param {Vector} [side] The eye stays where this points.
 */
export function clearestAngles(points, obstacles, usual, eyeAt, side) {
  const towards = (/** @type {number[]} */ [yaw, pitch]) => axesAt(yaw, pitch)[2];
  const others = [0.42, 0.05, 1, -0.5]
    .flatMap((pitch) => Array.from({ length: 8 }, (_, i) => [usual[0] + (i * Math.PI) / 4, pitch]))
    .filter((angles) => !side || dot(towards(angles), side) > 0.3);
  const affordable = (9 * MOST_RAY_TESTS) / (obstacles.length * (others.length + 1));
  const tried = points.slice(0, clamp(affordable, 1, points.length));
  let [best, most] = [usual, 0];
  for (const angles of [usual, ...others]) {
    const [eye, back] = [eyeAt(angles), towards(angles)];
    const clear = tried.filter((sample) => !isBlocked(obstacles, sample, eye));
    const facing = clear.map(({ normal }) => Math.min(0.2 + 2 * Math.abs(dot(normal, back)), 1));
    const seen = facing.reduce((sum, share) => sum + share, 0);
    if (angles === usual && seen === tried.length) break;
    const worth = seen * (6 + dot(back, towards(usual))) * (angles[1] < 0 ? 0.6 : 1);
    if (worth > most) [best, most] = [angles, worth];
  }
  return best;
}
