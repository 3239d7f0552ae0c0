/** @import { Vector } from "./data.js" */

/** @param {Vector} a @param {Vector} b @param {number} times @returns {Vector} */
export function plus(a, b, times = 1) {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vector} a @param {Vector} b @returns {Vector} */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Zero stays zero. @param {Vector} a */
export function unit(a) {
  return plus([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));
}

/** @param {ArrayLike<number>} points @param {number} index @returns {Vector} */
export function vectorAt(points, index) {
  return [points[3 * index], points[3 * index + 1], points[3 * index + 2]];
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export class Box {
  /** @type {Vector} */
  low = [Infinity, Infinity, Infinity];
  /** @type {Vector} */
  high = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} points @param {number} width Numbers in each point. */
  add(points, width) {
    for (let i = 0; i < points.length; i++) {
      const axis = i % width;
      if (points[i] < this.low[axis]) this.low[axis] = points[i];
      if (points[i] > this.high[axis]) this.high[axis] = points[i];
    }
    return this;
  }

  /** @param {Box} other */
  meets({ low, high }) {
    return low.every((at, axis) => at <= this.high[axis] && high[axis] >= this.low[axis]);
  }

  get size() {
    return plus(this.high, this.low, -1);
  }

  get centre() {
    return plus(this.low, this.size, 0.5);
  }

  /** @returns {Vector[]} */
  get corners() {
    const end = (/** @type {number} */ bit) => (bit ? this.high : this.low);
    return Array.from({ length: 8 }, (_, i) => [end(i & 1)[0], end(i & 2)[1], end(i & 4)[2]]);
  }
}
