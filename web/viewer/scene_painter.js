// Paints the model in clay, and findings on it: solid where they can be seen, striped where
// something is in the way.
import { GRADES } from "./data.js";
import { joined } from "./drawing.js";
import { Batch, Program, blendOver } from "./gl.js";
/** @import { Finding, Grade } from "./data.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Stage } from "./stage.js" */

// `pull` draws a mark towards the eye, so that it does not fight with the surface that it is on.
const PROJECTION = `
  layout(location = 0) in vec3 point;
  uniform vec3 eye;
  uniform mat3 axes;
  uniform vec4 lens;
  out vec3 seen;
  void project(vec3 world, float pull) {
    seen = (world - eye) * axes * pull;
    gl_Position = vec4(seen.xy * lens.xy, seen.z * lens.z + lens.w, -seen.z);
  }`;

const CLAY_VERTEX = `${PROJECTION}
  layout(location = 1) in mat3x4 rows;
  void main() { project(vec4(point, 1) * rows, 1.); }`;

const MARK_VERTEX = `${PROJECTION}
  uniform float pull;
  void main() { project(point, pull); }`;

const LIGHT = `
  in vec3 seen;
  float light() {
    vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
    float key = dot(normal, normalize(vec3(-.45, .75, .5)));
    return any(isnan(normal)) ? .8 : .6 + .26 * key - .22 * dot(normal, normalize(seen));
  }`;

// What is in the way of the target, and above the `roof` plane, is cut away. Haze tells parallel
// faces apart.
const CLAY_FRAGMENT = `${LIGHT}
  uniform vec4 colour, roof;
  uniform vec3 ground;
  uniform float range, aperture;
  void main() {
    vec3 lit = colour.rgb * light();
    bool inTheWay = -seen.z < range && length(seen.xy) < -aperture * seen.z;
    if (inTheWay && dot(vec4(seen, 1), roof) > 0.) discard;
    float haze = 1. - exp(-.3 * max(length(seen) / range - .7, 0.));
    pixel = vec4(mix(lit, ground, min(haze, .75)), colour.a);
  }`;

const MARK_FRAGMENT = `${LIGHT}
  uniform vec4 colour;
  uniform float stripes, shading;
  void main() {
    float shade = shading > 0. ? mix(1., light(), shading) : 1.;
    bool gap = stripes > 0. && mod(gl_FragCoord.x - gl_FragCoord.y, stripes) < stripes * .45;
    pixel = vec4(colour.rgb * shade, colour.a * (gap ? .3 : 1.));
  }`;

const MOST_OUTLINED_EDGES = 60000;

export class ScenePainter {
  /** @type {{grade: Grade, batch: Batch}[]} */
  regions = [];
  /** @type {?{grade: Grade, faces: Batch, edges: Batch, edgesToChange: Batch, regions: Batch}} */
  chosen = null;

  /** @param {Stage} stage @param {WebGL2RenderingContext} gl @param {Scene} scene */
  constructor(stage, gl, scene) {
    this.stage = stage;
    this.gl = gl;
    this.scene = scene;
    this.clay = new Program(gl, CLAY_VERTEX, CLAY_FRAGMENT);
    this.mark = new Program(gl, MARK_VERTEX, MARK_FRAGMENT);
    this.solids = scene.shapes.map(
      ({ drawing: { points, corners }, rows }) =>
        new Batch(gl, { points, width: 3, indices: corners, rows: joined(rows) }),
    );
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
   */
  light(grade, { triangles, edges, edgesToChange, regions }) {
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
    this.chosen = null;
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

  /**
   * @param {Record<"eye" | "axes" | "lens" | "roof" | "range" | "aperture", number[]>} camera
   * @param {boolean} seeThrough
   */
  paint(camera, seeThrough) {
    const { gl, stage, chosen } = this;
    const [red, green, blue] = stage.rgb("ground");
    gl.clearColor(red, green, blue, 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.depthMask(!seeThrough);
    gl.depthFunc(gl.LESS);
    blendOver(gl);
    const colour = [...stage.rgb("clay"), seeThrough ? 0.25 : 1];
    this.clay.use({ ...camera, colour, ground: [red, green, blue] });
    for (const solid of this.solids) solid.draw();
    gl.depthMask(false);
    this.mark.use(camera);
    const contested = Boolean(chosen?.regions.count);
    if (chosen) {
      const look = contested ? { seen: 0.16, hidden: 0 } : { seen: 0.65, hidden: 0.5 };
      this.paintMark(chosen.faces, "lit", { ...look, pull: 0.998 });
    }
    for (const { grade, batch } of this.regions) {
      const serious = grade === "error" || grade === "warning";
      const look = chosen ? { seen: 0.35, hidden: 0 } : { seen: 1, hidden: serious ? 0.6 : 0 };
      this.paintMark(batch, grade, { ...look, pull: 0.998 });
    }
    if (chosen) {
      this.paintMark(chosen.regions, chosen.grade, { seen: 1, hidden: 0.9, pull: 0.998 });
      this.paintMark(chosen.edges, "lit", {
        seen: 0.6,
        hidden: 0.18,
        pull: 0.996,
      });
      this.paintMark(chosen.edgesToChange, "change", { seen: 1, hidden: 0.6, pull: 0.996 });
    }
  }
}
