// Paints the model, and findings on it: solid where they can be seen, striped where something is
// in the way.
import { GRADES } from "./data.js";
import { joined } from "./drawing.js";
import { Batch, Program, blendOver } from "./gl.js";
import { LIGHT, PROJECTION, SurfacePainter } from "./surface_painter.js";
/** @import { Finding, Grade } from "./data.js" */
/** @import { Piece, Scene } from "./scene.js" */
/** @import { Camera, Solid } from "./surface_painter.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Look
 * @property {boolean} textures
 * @property {boolean} marks
 * @property {boolean} seeThrough
 * @property {boolean} uncovers The chosen contest shows whole, whatever is in its way.
 * @property {number} side The one of its two that is on top, or -1 to leave them to fight.
 */

const MARK_VERTEX = `${PROJECTION}
  uniform float pull;
  void main() { project(point, pull); }`;

const MARK_FRAGMENT = `${LIGHT}
  uniform vec4 colour;
  uniform float stripes, shading;
  void main() {
    float shade = shading > 0. ? mix(1., light(vec3(0)), shading) : 1.;
    bool gap = stripes > 0. && mod(gl_FragCoord.x - gl_FragCoord.y, stripes) < stripes * .45;
    pixel = vec4(colour.rgb * shade, colour.a * (gap ? .3 : 1.));
  }`;

const MOST_OUTLINED_EDGES = 60000;
const MOST_BOLD_EDGES = 90;

export class ScenePainter {
  /** @type {{grade: Grade, batch: Batch}[]} */
  regions = [];
  /** @type {?{grade: Grade, faces: Batch, edges: Batch, edgesToChange: Batch, regions: Batch}} */
  chosen = null;
  /** Made when they are first drawn. @type {{pieces: Piece[], solids?: Solid[]}[]} */
  sides = [];

  /** @param {Stage} stage @param {WebGL2RenderingContext} gl @param {Scene} scene */
  constructor(stage, gl, scene) {
    this.stage = stage;
    this.gl = gl;
    this.scene = scene;
    this.surfaces = new SurfacePainter(stage, gl, scene);
    this.mark = new Program(gl, MARK_VERTEX, MARK_FRAGMENT);
  }

  /** @param {Finding[]} findings */
  list(findings) {
    for (const { batch } of this.regions) batch.free();
    this.regions = [...GRADES].reverse().map((grade) => {
      const own = findings.filter((finding) => finding.grade === grade);
      const points = joined(own.map((finding) => this.scene.regionsOf(finding)));
      return { grade, batch: new Batch(this.gl, { points, width: 3 }) };
    });
  }

  /** @param {Float32Array} edges */
  outline(edges) {
    const few = edges.length / 6 <= MOST_OUTLINED_EDGES;
    const points = edges.subarray(0, few ? edges.length : 0);
    return new Batch(this.gl, { points, width: 3, lines: true });
  }

  /**
   * @param {Grade} grade
   * @param {Record<"triangles" | "edges" | "edgesToChange" | "regions", Float32Array>} points
   * @param {Piece[][]} sides
   */
  light(grade, { triangles, edges, edgesToChange, regions }, sides) {
    this.sides = sides.map((pieces) => ({ pieces }));
    this.chosen = {
      grade,
      faces: new Batch(this.gl, { points: triangles, width: 3 }),
      edges: this.outline(edges),
      edgesToChange: this.outline(edgesToChange),
      regions: new Batch(this.gl, { points: regions, width: 3 }),
    };
  }

  unlight() {
    if (!this.chosen) return;
    const { faces, edges, edgesToChange, regions } = this.chosen;
    for (const batch of [faces, edges, edgesToChange, regions]) batch.free();
    for (const { batch } of this.sides.flatMap(({ solids }) => solids ?? [])) batch.free();
    this.chosen = null;
    this.sides = [];
  }

  /**
   * @param {Batch} batch
   * @param {string} colour
   * @param {{seen: number, hidden: number, pull: number}} look The first two are opacities.
   */
  paintMark(batch, colour, { seen, hidden, pull }) {
    const gl = this.gl;
    const rgb = this.stage.rgb(colour);
    const filled = batch.mode === gl.TRIANGLES;
    this.mark.use({ pull: [pull], shading: [filled ? 0.4 : 0] });
    if (hidden > 0) {
      gl.depthFunc(gl.GREATER);
      this.mark.use({ colour: [...rgb, hidden], stripes: [filled ? 10 * devicePixelRatio : 0] });
      batch.draw();
    }
    gl.depthFunc(gl.LEQUAL);
    this.mark.use({ colour: [...rgb, seen], stripes: [0] });
    batch.draw();
  }

  /** @param {boolean} uncovers */
  paintMarks(uncovers) {
    const { chosen } = this;
    if (chosen) {
      const look = chosen.regions.count ? { seen: 0.16, hidden: 0 } : { seen: 0.6, hidden: 0.5 };
      this.paintMark(chosen.faces, "lit", { ...look, pull: 0.998 });
    }
    for (const { grade, batch } of this.regions) {
      // Notes can cover a whole model, and would hide its colours.
      const isMinor = grade === "note" || grade === "accepted";
      if (chosen && isMinor) continue;
      const isBold = !chosen && !isMinor;
      const look = { seen: isBold ? 1 : 0.35, hidden: isBold && grade !== "mended" ? 0.6 : 0 };
      this.paintMark(batch, grade, { ...look, pull: 0.998 });
    }
    if (!chosen) return;
    if (uncovers) this.gl.disable(this.gl.DEPTH_TEST);
    this.paintMark(chosen.regions, chosen.grade, { seen: 1, hidden: 0.9, pull: 0.998 });
    this.gl.enable(this.gl.DEPTH_TEST);
    // Many outlines would bury the region's own colour.
    const strength = chosen.edges.count > MOST_BOLD_EDGES * 2 ? 0.35 : 1;
    this.paintMark(chosen.edges, "lit", {
      seen: 0.6 * strength,
      hidden: 0.18 * strength,
      pull: 0.996,
    });
    this.paintMark(chosen.edgesToChange, "change", {
      seen: strength,
      hidden: 0.6 * strength,
      pull: 0.996,
    });
  }

  /**
   * Within the contested regions, draws one side over the other, as a depth buffer might.
   * @param {Batch} regions @param {Camera} camera @param {Look} look
   */
  paintSides(regions, camera, { textures, uncovers, side }) {
    const { gl, surfaces } = this;
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.ALWAYS, 1, 1);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    gl.depthFunc(uncovers ? gl.ALWAYS : gl.LEQUAL);
    this.mark.use({ colour: [0, 0, 0, 0], pull: [0.998], shading: [0] });
    regions.draw();
    gl.stencilFunc(gl.EQUAL, 1, 1);
    for (const one of [this.sides[1 - side], this.sides[side]]) {
      one.solids ??= one.pieces.map((piece) => surfaces.solidOf(piece));
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      surfaces.paint(one.solids, { ...camera, hole: [0, 0] }, { textures, opacity: 1 });
    }
    gl.disable(gl.STENCIL_TEST);
  }

  /** @param {Camera} camera @param {Look} look */
  paint(camera, look) {
    const { gl, surfaces, chosen } = this;
    const [red, green, blue] = this.stage.rgb("ground");
    gl.clearColor(red, green, blue, 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    blendOver(gl);
    surfaces.paint(surfaces.solids, camera, { ...look, opacity: look.seeThrough ? 0.25 : 1 });
    // A trace of what is cut away keeps the sense of place.
    if (camera.hole[0] > 0) {
      surfaces.paint(surfaces.solids, camera, { textures: false, opacity: 0.1, ghost: true });
    }
    this.mark.use(camera);
    if (look.marks) this.paintMarks(look.uncovers);
    if (chosen && this.sides[look.side]) this.paintSides(chosen.regions, camera, look);
  }
}
