// The pane of UV layouts. Its camera is u, v and the logarithm of the span that it shows.
import { isSerious } from "./data.js";
import { counted, element, toggle } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Pins } from "./pins.js";
import { Stage } from "./stage.js";
import { UvPainter } from "./uv_painter.js";
import { Box, clamp } from "./vectors.js";
import { WrappedDrawing, leavesSquare, whyNotWrap } from "./wrapping.js";
/** @import { Finding, Pack } from "./data.js" */

const TIERS = { mended: 1, accepted: 1, note: 1, warning: 2, error: 3 };
const LEAST_UV_SPAN = 1e-5;

export class UvView {
  /** @type {?Finding} */
  chosen = null;
  /** @type {?Box} */
  chosenBox = null;
  /** @type {Finding[]} */
  listed = [];
  /** @type {?Drawing} */
  drawing = null;
  index = -1;
  isTextured = true;

  /** @param {Pack} pack @param {(finding: Finding) => void} choose */
  constructor(pack, choose) {
    this.pack = pack;
    this.onPin = choose;
    this.stage = new Stage("UV layout", "Drag or press the arrows to move.", this, false);
    this.painter = this.stage.gl && new UvPainter(this.stage, this.stage.gl, pack);
    this.pins = new Pins(this.stage);
    /** @type {Map<Finding, {layout: number, triangles: number}>} */
    this.marks = new Map();
    this.chooser = element("select", { "aria-label": "UV group" });
    pack.report.layouts.forEach(({ name, marks }, layout) => {
      const text = marks.length ? `${name} (${counted(marks.length, "finding")})` : name;
      this.chooser.append(element("option", {}, text));
      for (const { finding, triangles } of marks) {
        this.marks.set(pack.report.findings[finding], { layout, triangles });
      }
    });
    this.chooser.onchange = () => this.open(this.chooser.selectedIndex);
    this.wrapBox = element("input", { type: "checkbox" });
    this.wrapBox.onchange = () => this.open(this.index);
    const title = "Draw every tile in the unit square, as --wrap compares them";
    this.wrapChoice = element("label", { title }, this.wrapBox, "Wrap");
    this.stage.bar.append(this.wrapChoice, this.chooser);
    this.texture = toggle("Texture", "Draw the image that this layout samples", (isOn) => {
      this.isTextured = isOn;
      this.texture.setAttribute("aria-pressed", String(isOn));
      this.stage.redraw();
    });
    this.texture.setAttribute("aria-pressed", "true");
    this.wrapRefusal = element("p", { class: "faint" });
    this.stage.switches.append(this.texture, this.wrapRefusal);
  }

  close() {
    this.stage.close();
  }

  /** Opens the layout with the worst finding. */
  start() {
    const worst = this.pack.report.findings.find((finding) => this.marks.has(finding));
    this.open((worst && this.marks.get(worst)?.layout) ?? 0);
  }

  /** @param {number} index */
  open(index) {
    const layout = this.pack.report.layouts[index];
    this.index = this.chooser.selectedIndex = index;
    this.drawing = new Drawing(this.pack, layout);
    this.texture.hidden = !this.pack.findImage(layout.image);
    const leaves = leavesSquare(this.drawing);
    const refusal = leaves ? whyNotWrap(this.drawing) : "";
    const wraps = leaves && !refusal;
    this.wrapChoice.hidden = !wraps;
    this.wrapRefusal.textContent = refusal;
    if (wraps && this.wrapBox.checked) this.drawing = new WrappedDrawing(this.pack, layout);
    const tiers = new Uint8Array(this.drawing.count);
    for (const mark of layout.marks.filter(({ overlaps }) => overlaps)) {
      const tier = TIERS[this.pack.report.findings[mark.finding].grade];
      for (const i of this.trianglesOf(mark)) tiers[i] = Math.max(tiers[i], tier);
    }
    this.painter?.setLayout(this.drawing, tiers);
    this.stage.caption.textContent = [
      counted(layout.faces, "face"),
      counted(layout.islands, "island"),
      `${layout.resolution.join(" × ")} px`,
      `${Number((100 * layout.twice).toPrecision(3))}% covered twice`,
    ].join(" · ");
    this.light();
    this.stage.jumpTo(this.overview());
  }

  get wrapped() {
    return this.drawing instanceof WrappedDrawing ? this.drawing : null;
  }

  /** @param {{triangles: number}} mark */
  trianglesOf(mark) {
    const triangles = this.pack.wholes(mark.triangles);
    return this.wrapped?.copiesOf(triangles) ?? triangles;
  }

  /** @param {Finding} finding */
  placeOf({ place }) {
    return place.slice(0, 2).map((value) => (this.wrapped ? value - Math.floor(value) : value));
  }

  /** @param {Float32Array} points */
  withinSight(points) {
    return this.wrapped ? points.map((value) => clamp(value, 0, 1)) : points;
  }

  /** @param {Finding[]} findings */
  list(findings) {
    this.listed = findings.filter(isSerious);
    this.stage.redraw();
  }

  /** @param {?Finding} finding */
  choose(finding) {
    this.chosen = finding;
    const mark = finding && this.marks.get(finding);
    if (mark && mark.layout !== this.index) this.open(mark.layout);
    else this.light();
    if (this.chosenBox) this.stage.flyTo(this.framing(this.chosenBox, 1.5));
    else if (!finding) this.fit();
    this.stage.redraw();
  }

  light() {
    const { chosen, drawing } = this;
    const mark = chosen && this.marks.get(chosen);
    this.chosenBox = null;
    this.painter?.unlight();
    if (!chosen || !drawing || mark?.layout !== this.index) return;
    const triangles = this.trianglesOf(mark);
    this.painter?.light(drawing, triangles, chosen.grade);
    const points = this.withinSight(drawing.pointsAt(drawing.cornersOf(triangles), 2));
    this.chosenBox = new Box().add(points.length ? points : this.placeOf(chosen), 2);
  }

  /** @param {Box} box @param {number} margin */
  framing({ centre, size }, margin) {
    const { width, height } = this.stage;
    const span = Math.max(size[0] / width, size[1] / height) * Math.min(width, height);
    return [centre[0], centre[1], Math.log(Math.max(margin * span || 0.25, LEAST_UV_SPAN))];
  }

  overview() {
    const points = this.drawing ? this.withinSight(this.drawing.points) : [];
    return this.framing(new Box().add([0, 0, 1, 1], 2).add(points, 2), 1.14);
  }

  /** Pixels in a unit of u and of v, with y down. */
  get pixels() {
    const scale = Math.min(this.stage.width, this.stage.height) / Math.exp(this.stage.camera[2]);
    return [scale, this.pack.report.vDown ? scale : -scale];
  }

  /** @param {number[]} uv */
  pixelOf(uv) {
    const { camera, width, height } = this.stage;
    const [x, y] = this.pixels;
    return [width / 2 + (uv[0] - camera[0]) * x, height / 2 + (uv[1] - camera[1]) * y];
  }

  fit() {
    this.stage.flyTo(this.overview());
  }

  /** @param {number} x @param {number} y */
  drag(x, y) {
    const [u, v, span] = this.stage.camera;
    this.stage.jumpTo([u - x / this.pixels[0], v - y / this.pixels[1], span]);
  }

  /** With no pixel, it closes in on the chosen fault. @param {number} factor @param {number[]} [about] */
  zoom(factor, about) {
    const { camera, width, height } = this.stage;
    const pin = this.pins.placed.find(({ finding }) => finding === this.chosen);
    const [x, y] = about ?? (pin ? [pin.x, pin.y] : [width / 2, height / 2]);
    const span = clamp(camera[2] - Math.log(factor), Math.log(LEAST_UV_SPAN), 90);
    const share = 1 - Math.exp(span - camera[2]);
    this.stage.jumpTo([
      camera[0] + (share * (x - width / 2)) / this.pixels[0],
      camera[1] + (share * (y - height / 2)) / this.pixels[1],
      span,
    ]);
  }

  /** @param {number[]} pixel */
  click(pixel) {
    const finding = this.pins.at(pixel);
    if (finding) this.onPin(finding);
  }

  draw() {
    const { pen, camera } = this.stage;
    this.painter?.paint(
      camera.slice(0, 2),
      [this.pixels[0], -this.pixels[1]],
      Boolean(this.wrapped),
      this.isTextured ? this.pack.report.layouts[this.index] : {},
    );
    this.drawRuler(0);
    this.drawRuler(1);
    if (this.chosenBox) {
      const [a, b] = [this.pixelOf(this.chosenBox.low), this.pixelOf(this.chosenBox.high)];
      // Dashing a line that is millions of pixels long would stall.
      const [left, right, top, bottom] = [0, 1]
        .flatMap((axis) => [Math.min(a[axis], b[axis]) - 8, Math.max(a[axis], b[axis]) + 8])
        .map((at) => clamp(at, -10, 10000));
      pen.strokeStyle = this.stage.colour("lit");
      pen.lineWidth = 1.5;
      pen.setLineDash([6, 4]);
      pen.strokeRect(left, top, right - left, bottom - top);
      pen.setLineDash([]);
    }
    const here = this.listed.filter((finding) => this.marks.get(finding)?.layout === this.index);
    this.pins.draw(here, this.chosenBox && this.chosen, (finding) =>
      this.pixelOf(this.placeOf(finding)),
    );
  }

  /** Grid lines at round coordinates, stronger between tiles. @param {number} axis */
  drawRuler(axis) {
    const { pen, camera, width, height } = this.stage;
    const least = 70 / this.pixels[0];
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    const reach = Math.ceil((axis ? height : width) / 2 / this.pixels[0] / step);
    pen.font = "10px system-ui, sans-serif";
    pen.textAlign = "left";
    pen.textBaseline = "bottom";
    pen.fillStyle = this.stage.colour("faint");
    for (let i = -reach; i <= reach; i++) {
      const value = Number(((Math.round(camera[axis] / step) + i) * step).toPrecision(9));
      const at = Math.round(this.pixelOf([value, value])[axis]);
      pen.globalAlpha = step <= 1 && Number.isInteger(value) ? 0.5 : 0.12;
      if (axis) pen.fillRect(0, at, width, 1);
      else pen.fillRect(at, 0, 1, height);
      pen.globalAlpha = 1;
      if (axis ? at > height - 20 : at < 30) continue;
      pen.fillText(String(value), axis ? 4 : at + 4, axis ? at - 2 : height - 3);
    }
  }
}
