// The 3D view's camera: a target's x, y and z, the logarithm of its distance, yaw and pitch.
import { axesAt, clearestAngles, isBlocked } from "./sighting.js";
import { clamp, dot, plus, vectorAt } from "./vectors.js";
/** @import { Vector } from "./data.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sample } from "./sighting.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Box } from "./vectors.js" */

/**
 * @typedef {object} Subject What the camera has gone to, and may have to cut its way to.
 * @property {Box} box
 * @property {Vector} normal
 * @property {Sample[]} samples
 */

/** The tangent of half the narrower field of view. */
const HALF_VIEW = 0.36;
const USUAL_ANGLES = [0.6, 0.42];
const MOST_RAYS = 12;

/** A little off the normal, since a surface seen square on shows no depth. @param {Vector} normal */
function anglesFacing([x, y, z]) {
  const level = Math.hypot(x, z);
  const yaw = level > 0.1 * Math.abs(y) ? Math.atan2(x, z) + 0.45 : USUAL_ANGLES[0];
  return [yaw, clamp(Math.atan2(y, level) + 0.3, -0.8, 0.9)];
}

/** @param {Sample[]} samples */
function sumAreas(samples) {
  return samples.reduce((sum, { area }) => sum + area, 0);
}

export class SceneCamera {
  /** @type {?Subject} */
  subject = null;
  /** The triangles about the subject; null if too many. @type {?Float32Array} */
  obstacles = null;
  /** How far from the subject those were gathered. */
  reach = 0;

  /** @param {Stage} stage @param {Scene} scene */
  constructor(stage, scene) {
    this.stage = stage;
    this.scene = scene;
    this.radius = Math.hypot(...scene.box.size) / 2 || 1;
  }

  /** What turns a slope from the line of sight into a share of the half-width and half-height. */
  get focus() {
    const { width, height } = this.stage;
    return [width, height].map((side) => Math.min(width, height) / side / HALF_VIEW);
  }

  /** @param {number[]} camera */
  eyeOf(camera) {
    return plus(vectorAt(camera, 0), axesAt(camera[4], camera[5])[2], Math.exp(camera[3]));
  }

  /** @param {Box} box @param {number} margin @param {number[]} angles */
  framing(box, margin, [yaw, pitch]) {
    const target = box.centre;
    const axes = axesAt(yaw, pitch);
    const [wide, tall] = this.focus;
    const distances = box.corners.map((corner) => {
      const [x, y, z] = axes.map((axis) => dot(axis, plus(corner, target, -1)));
      return z + margin * Math.max(Math.abs(x) * wide, Math.abs(y) * tall);
    });
    const turns = Math.round(((this.stage.camera[4] ?? yaw) - yaw) / (2 * Math.PI));
    const distance = Math.max(...distances, 1e-4 * this.radius);
    return [...target, Math.log(distance), yaw + 2 * Math.PI * turns, pitch];
  }

  overview() {
    return this.framing(this.scene.box, 1.08, USUAL_ANGLES);
  }

  /**
   * Frames the box, from a side on which little is in the way of the samples.
   * @param {Subject} subject @param {number} margin
   * @param {boolean} isFlat So that it is seen from its normal's side, and can be cut to.
   */
  goTo(subject, margin, isFlat) {
    const { box, normal, samples } = subject;
    const usual = anglesFacing(normal);
    const framed = (/** @type {number[]} */ angles) => this.framing(box, margin, angles);
    this.subject = isFlat ? subject : null;
    this.reach = 1.5 * Math.exp(framed(usual)[3]);
    this.obstacles = this.scene.trianglesNear(box.centre, this.reach);
    const eyeAt = (/** @type {number[]} */ angles) => this.eyeOf(framed(angles));
    const [rays, side] = [samples.slice(0, MOST_RAYS), isFlat ? normal : undefined];
    const angles = this.obstacles && clearestAngles(rays, this.obstacles, usual, eyeAt, side);
    this.stage.flyTo(framed(angles ?? usual));
  }

  /** @param {number} x @param {number} y @param {boolean} sideways */
  drag(x, y, sideways) {
    const { camera, height } = this.stage;
    const [distance, yaw, pitch] = camera.slice(3);
    const target = vectorAt(camera, 0);
    if (sideways) {
      const [right, up] = axesAt(yaw, pitch);
      const step = (2 * Math.exp(distance)) / this.focus[1] / height;
      const moved = plus(plus(target, right, -x * step), up, y * step);
      this.stage.jumpTo([...moved, distance, yaw, pitch]);
    } else {
      this.stage.jumpTo([...target, distance, yaw - x / 150, clamp(pitch + y / 150, -1.57, 1.57)]);
    }
  }

  /** @param {number} factor @param {Vector} [about] It keeps its place in the picture. */
  zoom(factor, about) {
    const { camera } = this.stage;
    const whole = Math.log(this.radius);
    const distance = clamp(camera[3] - Math.log(factor), whole - 12, whole + 5);
    const target = vectorAt(camera, 0);
    const share = 1 - Math.exp(distance - camera[3]);
    const moved = plus(target, plus(about ?? target, target, -1), share);
    this.stage.jumpTo([...moved, distance, ...camera.slice(4)]);
  }

  /**
   * If much of the subject is hidden: a cone about it, and a plane just above it on the eye's side.
   * @param {Vector} eye @param {Vector[]} axes
   */
  cutAway(eye, axes) {
    const { subject, obstacles } = this;
    if (!subject) return null;
    const { box, normal, samples } = subject;
    const isKnown = obstacles && Math.hypot(...plus(eye, box.centre, -1)) < this.reach;
    const tried = samples.slice(0, MOST_RAYS);
    const seen = isKnown ? tried.filter((sample) => !isBlocked(obstacles, sample, eye)) : [];
    if (sumAreas(seen) > sumAreas(tried) / 2) return null;
    const up = plus([0, 0, 0], normal, Math.sign(dot(normal, plus(eye, box.centre, -1))));
    let [top, slope, depth] = [-Infinity, 0, 0];
    for (const corner of samples.flatMap(({ corners }) => corners)) {
      const from = plus(corner, eye, -1);
      const [x, y, z] = axes.map((axis) => dot(axis, from));
      top = Math.max(top, dot(up, from));
      slope = Math.max(slope, Math.hypot(x, y) / Math.max(-z, 1e-30));
      depth = Math.max(depth, -z);
    }
    const roof = [...axes.map((axis) => dot(axis, up)), -top - 0.002 * depth - samples[0].gap];
    return { roof, hole: [Math.min(1.3 * slope + 0.03, 10), 1.25 * depth] };
  }

  /** The painters' uniforms. @param {boolean} cuts */
  view(cuts) {
    const { camera } = this.stage;
    const distance = Math.exp(camera[3]);
    const [axes, eye] = [axesAt(camera[4], camera[5]), this.eyeOf(camera)];
    const near = distance / 50;
    const far = Math.hypot(...plus(eye, this.scene.box.centre, -1)) + 2 * this.radius;
    const lens = [...this.focus, (far + near) / (near - far), (2 * far * near) / (near - far)];
    const cut = (cuts && this.cutAway(eye, axes)) || { roof: [0, 0, 0, 0], hole: [0, 0] };
    return { eye, axes: axes.flat(), lens, range: [distance], ...cut };
  }

  /** Not numbers, if it is behind the eye. @param {Vector} point */
  pixelOf(point) {
    const { camera, width, height } = this.stage;
    const from = plus(point, this.eyeOf(camera), -1);
    const [x, y, z] = axesAt(camera[4], camera[5]).map((axis) => dot(axis, from));
    const [wide, tall] = z < 0 ? this.focus : [NaN, NaN];
    return [(width / 2) * (1 - (x * wide) / z), (height / 2) * (1 + (y * tall) / z)];
  }
}
