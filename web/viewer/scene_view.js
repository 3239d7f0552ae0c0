// The 3D pane: its controls, and what it does with the chosen finding.
import { isSerious } from "./data.js";
import { button, counted, element, toggle } from "./dom.js";
import { Pins } from "./pins.js";
import { Scene } from "./scene.js";
import { SceneCamera } from "./scene_camera.js";
import { ScenePainter } from "./scene_painter.js";
import { samplesOf, spotsOf } from "./sighting.js";
import { Stage } from "./stage.js";
import { Box, plus, unit } from "./vectors.js";
/** @import { Finding, Pack, Part } from "./data.js" */
/** @import { Spot } from "./sighting.js" */

const LOOKS = { cut: "Cut away", solid: "Solid", seeThrough: "See through" };
const SCENE_HELP = "Drag orbits; Shift slides. Stripes are out of sight.";
/** For each side. It is far slower than any flashing that could do harm. */
const FLIP_MILLISECONDS = 1200;
/** In pixels. A spot that fits in it gets one. */
const RING_RADIUS = 18;

/** Such as "Wall (Plaster)". @param {{part: Part}[]} pieces */
function nameOfSide(pieces) {
  const names = new Set(
    pieces.map(({ part }) => part.name + (part.material ? ` (${part.material})` : "")),
  );
  return [...names][0] + (names.size > 1 ? ` and ${counted(names.size - 1)} more` : "");
}

export class SceneView {
  /** @type {Finding[]} */
  listed = [];
  /** @type {?Finding} */
  chosen = null;
  /** The names of the chosen contest's two sides, if it has two. @type {string[]} */
  sides = [];
  /** Where the faces of any other finding are. @type {Spot[]} */
  spots = [];
  /** The one that the camera is at, or -1 while it shows them all. */
  spot = -1;
  /** Flies to the whole of the chosen finding. */
  showWhole = () => {};
  /** One whose controls go with these. @type {?SceneView} */
  twin = null;
  settings = { look: LOOKS.cut, textures: true, marks: true, flips: false, side: 0 };
  flipTimer = 0;

  /** @param {Pack} pack @param {(finding: Finding) => void} choose */
  constructor(pack, choose, name = "3D") {
    this.onPin = choose;
    this.scene = new Scene(pack);
    this.stage = new Stage(name, SCENE_HELP, this, true);
    this.camera = new SceneCamera(this.stage, this.scene);
    this.painter = this.stage.gl && new ScenePainter(this.stage, this.stage.gl, this.scene);
    this.pins = new Pins(this.stage);
    const looks = Object.values(LOOKS).map((look) => element("option", {}, look));
    this.look = element("select", { "aria-label": "What is in the way" }, ...looks);
    this.look.onchange = () => this.set({ look: this.look.value });
    this.stage.bar.append(this.look);
    this.toggles = {
      textures: toggle("Textures", "The model's own colours, or clay", (textures) =>
        this.set({ textures }),
      ),
      marks: toggle("Marks", "Colour the findings", (marks) => this.set({ marks })),
      flips: toggle("Flip", "Show each of the two surfaces in turn", (flips) => this.flip(flips)),
    };
    this.closer = button("", "Go to the next place that has some of its faces", () =>
      this.visit(this.spot + 1),
    );
    this.stage.switches.append(...Object.values(this.toggles), this.closer);
    this.showSettings();
  }

  start() {
    this.stage.jumpTo(this.camera.overview());
  }

  close() {
    clearInterval(this.flipTimer);
    this.stage.close();
  }

  /** @param {Partial<SceneView["settings"]>} change */
  set(change) {
    for (const view of this.twin ? [this, this.twin] : [this]) {
      Object.assign(view.settings, change);
      view.showSettings();
    }
  }

  /** @param {boolean} flips */
  flip(flips) {
    for (const view of [this, this.twin]) clearInterval(view?.flipTimer);
    this.set({ flips, side: 0 });
    if (!flips) return;
    const turn = () => this.canFlip && this.set({ side: 1 - this.settings.side });
    this.flipTimer = window.setInterval(turn, FLIP_MILLISECONDS);
  }

  /** A twin that was mended has no sides, and stays as it is drawn: that is the comparison. */
  get canFlip() {
    return this.sides.length > 0 || Boolean(this.twin?.sides.length);
  }

  showSettings() {
    const { settings, toggles, sides, spot, spots } = this;
    this.look.value = settings.look;
    for (const key of /** @type {const} */ (["textures", "marks", "flips"])) {
      toggles[key].setAttribute("aria-pressed", String(settings[key]));
    }
    toggles.flips.hidden = !this.canFlip;
    this.closer.hidden = spots.length === 0;
    this.closer.textContent = spot < 0 ? "Closer" : spot + 1 < spots.length ? "Next" : "Back out";
    let caption = SCENE_HELP;
    if (settings.flips && sides.length) {
      caption = `Side ${settings.side + 1} of 2: ${sides[settings.side]}`;
    } else if (spot >= 0) {
      caption = `Place ${spot + 1} of ${spots.length}. Stripes are out of sight.`;
    }
    this.stage.caption.textContent = caption;
    this.stage.redraw();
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
    this.camera.subject = null;
    [this.sides, this.spots, this.spot] = [[], [], -1];
    this.painter?.unlight();
    this.showWhole = () => this.fit();
    if (finding) this.light(finding);
    this.showWhole();
    this.set({});
  }

  /** @param {Finding} finding */
  light(finding) {
    const { scene } = this;
    const pieces = scene.piecesOf(finding.parts, "faces");
    const marked = {
      triangles: scene.pointsOf(pieces, "cornersOf"),
      edges: scene.pointsOf(pieces, "edgesOf"),
      edgesToChange: scene.pointsOf(scene.piecesOf(finding.parts, "toChange"), "edgesOf"),
      regions: scene.regionsOf(finding),
    };
    const sides = finding.normal ? scene.sidesOf(finding.partsWithSides ?? finding.parts) : [];
    this.sides = sides.map(nameOfSide);
    this.painter?.light(finding.grade, marked, sides);
    const framed = marked.regions.length ? marked.regions : marked.triangles;
    if (framed.length === 0) return;
    const [box, samples] = [new Box().add(framed, 3), samplesOf(framed, finding.gap)];
    const { normal } = finding;
    if (!normal) return this.findSpots(box, samples, scene.boxOf(pieces));
    const isLarge = Math.hypot(...box.size) > this.camera.radius;
    // Faces that are back to back show from either side, and from above is easier to read.
    const isTurned = finding.kind === "back-to-back" && normal[1] < -0.5;
    const subject = { box, normal: plus([0, 0, 0], normal, isTurned ? -1 : 1), samples };
    this.showWhole = () => this.camera.goTo(subject, isLarge ? 1.1 : 2.4, true);
  }

  /**
   * Faces that meet in UV can be far apart and tiny, so they are shown with much of their object.
   * @param {Box} box Of the faces. @param {ReturnType<samplesOf>} samples @param {Box} object
   */
  findSpots(box, samples, object) {
    const [spread, size] = [Math.hypot(...box.size), Math.hypot(...object.size)];
    const spots = (this.spots = spotsOf(samples, Math.max(0.2 * spread, 0.02 * size)));
    const [{ at, normal }] = spots;
    const around = [-1, 1].flatMap((way) => plus(at, [1, 1, 1], 0.14 * size * way));
    const framed = spread > 0.25 * size ? object : box.add(around, 3);
    const subject = {
      box: framed,
      normal: unit([normal[0], Math.max(normal[1], 0) / 2, normal[2]]),
      samples: spots,
    };
    this.showWhole = () => this.camera.goTo(subject, 1.15, false);
  }

  /** @param {number} index Of a spot. Past the last, it shows them all again. */
  visit(index) {
    const spot = this.spots[index];
    this.spot = spot ? index : -1;
    if (spot) this.camera.goTo({ ...spot, samples: [spot] }, 2.4, true);
    else this.showWhole();
    this.showSettings();
  }

  fit() {
    this.stage.flyTo(this.camera.overview());
  }

  /** @param {number} x @param {number} y @param {boolean} sideways */
  drag(x, y, sideways) {
    this.camera.drag(x, y, sideways);
  }

  /** @param {number[]} pixel */
  nearestSpot([x, y]) {
    const far = this.spots.map(({ at }) => {
      const [spotX, spotY] = this.camera.pixelOf(at);
      return Math.hypot(spotX - x, spotY - y) || Infinity;
    });
    const pixels = Math.min(...far);
    return { index: far.indexOf(pixels), pixels };
  }

  /**
   * It closes in on the fault while that is in view, and not on the air at the middle of its box.
   * @param {number} factor @param {number[]} [about]
   */
  zoom(factor, about) {
    const { width, height } = this.stage;
    const { index } = this.nearestSpot(about ?? [width / 2, height / 2]);
    const fault = this.chosen?.place ?? this.spots[index]?.at;
    const [x, y] = fault ? this.camera.pixelOf(fault) : [NaN, NaN];
    this.camera.zoom(factor, x >= 0 && x <= width && y >= 0 && y <= height ? fault : undefined);
  }

  /** @param {number[]} pixel */
  click(pixel) {
    const [finding, { index, pixels }] = [this.pins.at(pixel), this.nearestSpot(pixel)];
    if (pixels < 1.5 * RING_RADIUS) this.visit(index);
    else if (finding) this.onPin(finding);
  }

  drawRings() {
    const { pen } = this.stage;
    for (const { at, box } of this.spots) {
      const [x, y] = this.camera.pixelOf(at);
      const corners = box.corners.map((corner) => this.camera.pixelOf(corner));
      if (!corners.every(([u, v]) => Math.hypot(u - x, v - y) < 2 * RING_RADIUS)) continue;
      pen.beginPath();
      pen.arc(x, y, RING_RADIUS, 0, 2 * Math.PI);
      for (const [colour, width] of Object.entries({ paper: 6, lit: 3 })) {
        pen.strokeStyle = this.stage.colour(colour);
        pen.lineWidth = width;
        pen.stroke();
      }
    }
  }

  draw() {
    const { look, textures, side } = this.settings;
    const flips = this.settings.flips && this.canFlip;
    const marks = this.settings.marks && !flips;
    const view = this.camera.view(look === LOOKS.cut);
    this.painter?.paint(view, {
      textures,
      marks,
      seeThrough: look === LOOKS.seeThrough,
      uncovers: look === LOOKS.seeThrough || view.hole[0] > 0,
      side: flips ? side : -1,
    });
    if (marks) this.drawRings();
    const pinned = marks && this.spots.length === 0 ? this.listed : [];
    this.pins.draw(pinned, marks ? this.chosen : null, ({ place }) => this.camera.pixelOf(place));
  }
}
