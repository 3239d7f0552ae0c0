// The 3D pane. Its camera is a target's x, y and z, the logarithm of its distance, yaw and pitch.
import { isSerious } from "./data.js";
import { element } from "./dom.js";
import { Pins } from "./pins.js";
import { Scene } from "./scene.js";
import { ScenePainter } from "./scene_painter.js";
import { Stage } from "./stage.js";
import { Box, clamp, cross, dot, plus, vectorAt } from "./vectors.js";
/** @import { Finding, Pack, Vector } from "./data.js" */

/** The tangent of half the narrower field of view. */
const HALF_VIEW = 0.36;
const USUAL_YAW = 0.6;
const USUAL_PITCH = 0.42;
const LOOKS = { cut: "Cut away", solid: "Solid", seeThrough: "See through" };

/** Right, up and towards the eye. @param {number} yaw @param {number} pitch @returns {Vector[]} */
function axesAt(yaw, pitch) {
  const level = Math.cos(pitch);
  /** @type {Vector[]} */
  const [right, back] = [
    [Math.cos(yaw), 0, -Math.sin(yaw)],
    [Math.sin(yaw) * level, Math.sin(pitch), Math.cos(yaw) * level],
  ];
  return [right, cross(back, right), back];
}

/** The normal of the largest of a sample. @param {Float32Array} triangles */
function mainNormal(triangles) {
  /** @type {Vector} */
  let best = [0, 0, 0];
  for (let i = 0; i < triangles.length / 3; i += 3 * Math.ceil(triangles.length / 90000)) {
    const [a, b, c] = [i, i + 1, i + 2].map((corner) => vectorAt(triangles, corner));
    const normal = cross(plus(b, a, -1), plus(c, a, -1));
    if (dot(normal, normal) > dot(best, best)) best = normal;
  }
  return best;
}

export class SceneView {
  /** @type {Finding[]} */
  listed = [];
  /** @type {?Finding} */
  chosen = null;
  /** The chosen contest. @type {?{box: Box, normal: Vector}} */
  subject = null;

  /** @param {Pack} pack @param {(finding: Finding) => void} choose */
  constructor(pack, choose, name = "3D") {
    this.onPin = choose;
    this.scene = new Scene(pack);
    this.radius = Math.hypot(...this.scene.box.size) / 2 || 1;
    const help = "Drag orbits; Shift slides. Stripes are out of sight.";
    this.stage = new Stage(name, help, this, true);
    this.painter = this.stage.gl && new ScenePainter(this.stage, this.stage.gl, this.scene);
    this.pins = new Pins(this.stage);
    const looks = Object.values(LOOKS).map((look) => element("option", {}, look));
    this.look = element("select", { "aria-label": "What is in the way" }, ...looks);
    this.look.onchange = () => this.stage.redraw();
    this.stage.bar.append(this.look);
  }

  start() {
    this.stage.jumpTo(this.overview());
  }

  /** @param {Finding[]} findings */
  list(findings) {
    const contests = findings.filter((finding) => finding.normal);
    this.listed = contests.filter((finding) => isSerious(finding) || finding.grade === "mended");
    this.painter?.list(contests);
    this.stage.redraw();
  }

  /** @param {?Finding} finding */
  choose(finding) {
    this.chosen = finding?.normal ? finding : null;
    this.subject = null;
    this.painter?.unlight();
    if (!finding) return this.fit();
    const points = {
      ...this.scene.facesOf(finding, "faces"),
      edgesToChange: this.scene.facesOf(finding, "toChange").edges,
      regions: this.scene.regionsOf(finding),
    };
    this.painter?.light(finding.grade, points);
    const framed = points.regions.length ? points.regions : points.triangles;
    if (framed.length === 0) return this.fit();
    const box = new Box().add(framed, 3);
    const [x, y, z] = finding.normal ?? mainNormal(framed);
    if (finding.normal) this.subject = { box, normal: finding.normal };
    // A little off the normal, since a surface seen square on shows no depth.
    const level = Math.hypot(x, z);
    const yaw = level > 0.1 * Math.abs(y) ? Math.atan2(x, z) + 0.45 : USUAL_YAW;
    const pitch = clamp(Math.atan2(y, level) + 0.3, -0.8, 0.9);
    const target = finding.normal ? finding.place : box.centre;
    const isLarge = Math.hypot(...box.size) > this.radius;
    this.stage.flyTo(this.framing(box, target, isLarge ? 1.1 : 2.4, yaw, pitch));
  }

  /**
   * @param {Box} box @param {Vector} target @param {number} margin
   * @param {number} yaw @param {number} pitch
   */
  framing(box, target, margin, yaw, pitch) {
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
    return this.framing(this.scene.box, this.scene.box.centre, 1.08, USUAL_YAW, USUAL_PITCH);
  }

  /** What turns a slope from the line of sight into a share of the half-width and half-height. */
  get focus() {
    const { width, height } = this.stage;
    return [width, height].map((side) => Math.min(width, height) / side / HALF_VIEW);
  }

  fit() {
    this.stage.flyTo(this.overview());
  }

  /** @param {number} x @param {number} y @param {boolean} sideways */
  drag(x, y, sideways) {
    const { camera, height } = this.stage;
    const [distance, yaw, pitch] = camera.slice(3);
    const target = vectorAt(camera, 0);
    if (sideways) {
      const [right, up] = axesAt(yaw, pitch);
      const step = (2 * Math.exp(distance)) / this.focus[1] / height;
      this.stage.jumpTo([
        ...plus(plus(target, right, -x * step), up, y * step),
        distance,
        yaw,
        pitch,
      ]);
    } else {
      this.stage.jumpTo([...target, distance, yaw - x / 150, clamp(pitch + y / 150, -1.57, 1.57)]);
    }
  }

  /** @param {number} factor */
  zoom(factor) {
    const camera = [...this.stage.camera];
    const whole = Math.log(this.radius);
    camera[3] = clamp(camera[3] - Math.log(factor), whole - 12, whole + 5);
    this.stage.jumpTo(camera);
  }

  /** @param {number[]} pixel */
  click(pixel) {
    const finding = this.pins.at(pixel);
    if (finding) this.onPin(finding);
  }

  /**
   * A plane just above the subject on the eye's side, as the eye sees it.
   * @param {Vector} eye @param {Vector[]} axes
   */
  roof(eye, axes) {
    if (!this.subject || this.look.value !== LOOKS.cut) return [0, 0, 0, 0];
    const { box, normal } = this.subject;
    const up = plus([0, 0, 0], normal, Math.sign(dot(normal, plus(eye, box.centre, -1))));
    const top = Math.max(...box.corners.map((corner) => dot(up, plus(corner, eye, -1))));
    return [...axes.map((axis) => dot(axis, up)), -top - 0.1 * Math.hypot(...box.size)];
  }

  draw() {
    const { camera, width, height } = this.stage;
    const distance = Math.exp(camera[3]);
    const axes = axesAt(camera[4], camera[5]);
    const eye = plus(vectorAt(camera, 0), axes[2], distance);
    const near = distance / 50;
    const far = Math.hypot(...plus(eye, this.scene.box.centre, -1)) + 2 * this.radius;
    const lens = [...this.focus, (far + near) / (near - far), (2 * far * near) / (near - far)];
    const aperture = Math.hypot(...(this.subject?.box.size ?? [])) / distance;
    const cut = {
      roof: this.roof(eye, axes),
      range: [distance],
      aperture: [Math.min(aperture, 0.3)],
    };
    const view = { eye, axes: axes.flat(), lens, ...cut };
    this.painter?.paint(view, this.look.value === LOOKS.seeThrough);
    this.pins.draw(this.listed, this.chosen, (finding) => {
      const [x, y, z] = axes.map((axis) => dot(axis, plus(finding.place, eye, -1)));
      if (z > -near) return [NaN, NaN];
      return [(width / 2) * (1 - (x * lens[0]) / z), (height / 2) * (1 + (y * lens[1]) / z)];
    });
  }
}
