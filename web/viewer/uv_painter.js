// Paints one UV layout. Faces are first counted at each pixel, and the counts then coloured, so
// that just the part that is covered twice stands out, at any zoom.
import { Batch, Program, blendOver } from "./gl.js";
import { PAINT, PAINT_SAMPLERS, Textures } from "./textures.js";
import { clamp } from "./vectors.js";
/** @import { Pack, Paint } from "./data.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Stage } from "./stage.js" */

const UV_VERTEX = `
  layout(location = 0) in vec2 point;
  uniform vec2 centre, scale;
  void main() { gl_Position = vec4((point - centre) * scale, 0, 1); }`;

const PLAIN_FRAGMENT = `
  uniform vec4 colour;
  void main() { pixel = colour; }`;

const SCREEN_VERTEX = `
  layout(location = 0) in vec2 point;
  void main() { gl_Position = vec4(point, 0, 1); }`;

const COUNTS = `
  uniform sampler2D counts;
  uniform float dotSize, textured;
  vec4 countsAt(float x, float y) {
    vec2 at = (gl_FragCoord.xy + vec2(x, y)) / vec2(textureSize(counts, 0));
    return round(255. * texture(counts, at));
  }
  bool onRim(float reach) {
    return min(min(countsAt(reach, 0.).r, countsAt(-reach, 0.).r),
               min(countsAt(0., reach).r, countsAt(0., -reach).r)) == 0.;
  }
  // Over a texture the gaps are clear, since what is painted there is what matters.
  vec4 hatched(vec3 colour) {
    float along = mod((gl_FragCoord.x - gl_FragCoord.y) / dotSize, 8.);
    if (textured > 0.) return vec4(colour, along < 3. ? 1. : .15);
    return vec4(along < 2. ? mix(colour, vec3(1), .35) : colour, 1);
  }`;

// Red counts all faces; green, those of any overlap; blue, of a warning or worse; alpha, of an error.
const LAYOUT_FRAGMENT = `${COUNTS}${PAINT}
  uniform vec3 ground, tile, face, edge, note, warning, error;
  uniform vec4 square;
  uniform float dimming;
  void main() {
    vec4 count = countsAt(0., 0.);
    vec2 uv = (gl_FragCoord.xy - square.xy) / (square.zw - square.xy);
    vec4 texel = paintAt(uv);
    vec3 paint = textured > 0. ? mix(face, texel.rgb, texel.a) : face;
    vec3 unused = textured > 0. ? mix(tile, paint, .3) : tile;
    vec3 rim = textured > 0. ? vec3(dot(paint, vec3(.3, .6, .1)) < .4 ? .9 : .1) : edge;
    vec4 mark = count.a > 1. ? hatched(error)
              : count.b > 1. ? hatched(warning)
              : vec4(note, count.g > 1. ? .45 - .2 * textured : 0.);
    vec3 colour = count.r == 0. ? (uv == clamp(uv, 0., 1.) ? unused : ground)
                : count.g < 2. && onRim(dotSize) ? rim
                : mix(paint, mark.rgb, mark.a * (1. - dimming));
    pixel = vec4(colour, 1);
  }`;

const CHOSEN_FRAGMENT = `${COUNTS}
  uniform vec3 lit, grade;
  void main() {
    float count = countsAt(0., 0.).r;
    pixel = count > 1. ? hatched(grade)
          : count == 0. ? vec4(0)
          : vec4(lit, onRim(2. * dotSize) ? 1. : .4 - .25 * textured);
  }`;

/** The median and the sum of their lengths, from a sample. @param {Drawing} drawing @param {Uint32Array} ends */
function measureEdges({ points }, ends) {
  const lengths = [];
  for (let i = 0; i < ends.length; i += 2 * Math.ceil(ends.length / 1994)) {
    const [a, b] = [2 * ends[i], 2 * ends[i + 1]];
    lengths.push(Math.hypot(points[a] - points[b], points[a + 1] - points[b + 1]));
  }
  const real = lengths.filter((length) => length > 0).sort((a, b) => a - b);
  const mean = real.reduce((sum, length) => sum + length, 0) / lengths.length || 0;
  return { usual: real[real.length >> 1] ?? 0, total: (mean * ends.length) / 2 };
}

export class UvPainter {
  /** The triangles of each tier. @type {Batch[]} */
  layers = [];
  /** @type {?{batch: Batch, usual: number, total: number}} */
  edges = null;
  /** @type {?{faces: Batch, edges: Batch, grade: string}} */
  chosen = null;
  countsSize = "";
  /** Whether the layout is cut off at the unit square. */
  cropped = false;

  /** @param {Stage} stage @param {WebGL2RenderingContext} gl @param {Pack} pack */
  constructor(stage, gl, pack) {
    this.textures = new Textures(stage, gl, pack);
    this.stage = stage;
    this.gl = gl;
    this.plain = new Program(gl, UV_VERTEX, PLAIN_FRAGMENT);
    this.layoutColours = new Program(gl, SCREEN_VERTEX, LAYOUT_FRAGMENT, PAINT_SAMPLERS);
    this.chosenColours = new Program(gl, SCREEN_VERTEX, CHOSEN_FRAGMENT);
    this.screen = new Batch(gl, { points: Float32Array.of(-1, -1, 3, -1, -1, 3), width: 2 });
    this.counts = gl.createTexture();
    this.countsTarget = gl.createFramebuffer();
    gl.bindTexture(gl.TEXTURE_2D, this.counts);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /**
   * @param {Drawing} drawing
   * @param {Uint8Array} tiers For each triangle: 0, or 1 to 3 for a note, warning or error.
   */
  setLayout(drawing, tiers) {
    for (const batch of [...this.layers, this.edges?.batch]) batch?.free();
    const points = drawing.points;
    const all = new Uint32Array(drawing.count).map((_, i) => i);
    this.layers = [0, 1, 2, 3].map((tier) => {
      const indices = drawing.cornersOf(all.filter((i) => tiers[i] === tier));
      return new Batch(this.gl, { points, width: 2, indices });
    });
    const indices = drawing.edgesOf();
    const batch = new Batch(this.gl, { points, width: 2, indices, lines: true });
    this.edges = { batch, ...measureEdges(drawing, indices) };
  }

  /** @param {Drawing} drawing @param {Uint32Array} triangles @param {string} grade */
  light(drawing, triangles, grade) {
    this.unlight();
    const shared = { points: drawing.points, width: 2 };
    this.chosen = {
      faces: new Batch(this.gl, { ...shared, indices: drawing.cornersOf(triangles) }),
      edges: new Batch(this.gl, { ...shared, indices: drawing.edgesOf(triangles), lines: true }),
      grade,
    };
  }

  unlight() {
    this.chosen?.faces.free();
    this.chosen?.edges.free();
    this.chosen = null;
  }

  /** @param {Batch} batch */
  drawCropped(batch) {
    if (this.cropped) this.gl.enable(this.gl.SCISSOR_TEST);
    batch.draw();
    this.gl.disable(this.gl.SCISSOR_TEST);
  }

  /** @param {number[]} square Two opposite corners, in pixels. @param {number[]} size */
  cropTo(square, size) {
    const [x, y, farX, farY] = square.map((at, i) => clamp(Math.round(at), 0, size[i % 2]));
    this.gl.scissor(x, Math.min(y, farY), farX - x, Math.abs(farY - y));
  }

  /** @param {Batch[]} layers Each adds to one more channel than the one before. */
  count(layers) {
    const gl = this.gl;
    const { width, height } = this.stage.canvas;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.countsTarget);
    if (this.countsSize !== `${width} ${height}`) {
      this.countsSize = `${width} ${height}`;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.counts, 0);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    layers.forEach((layer, tier) => {
      this.plain.use({ colour: [0, 1, 2, 3].map((channel) => (channel <= tier ? 1 / 255 : 0)) });
      this.drawCropped(layer);
    });
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    blendOver(gl);
  }

  /**
   * @param {number[]} centre
   * @param {number[]} pixels In a unit of u and of v, upwards.
   * @param {boolean} cropped
   * @param {Paint} backdrop
   */
  paint(centre, pixels, cropped, backdrop) {
    const { stage, chosen, edges } = this;
    const scale = [(2 * pixels[0]) / stage.width, (2 * pixels[1]) / stage.height];
    const size = [stage.canvas.width, stage.canvas.height];
    const corner = (/** @type {number} */ at) =>
      size.map((side, axis) => (side / 2) * (1 + (at - centre[axis]) * scale[axis]));
    const names = ["ground", "tile", "face", "edge", "note", "warning", "error", "lit"];
    const theme = Object.fromEntries(names.map((name) => [name, stage.rgb(name)]));
    const dotSize = [Math.max(Math.round(devicePixelRatio), 1)];
    const square = [...corner(0), ...corner(1)];
    this.cropped = cropped;
    this.cropTo(square, size);
    this.plain.use({ centre, scale });
    this.count(this.layers);
    const paint = this.textures.bind(backdrop);
    const shared = { dotSize, textured: [paint.hasImages[0]] };
    this.layoutColours.use({ ...theme, ...paint, ...shared, square, dimming: [chosen ? 0.65 : 0] });
    this.screen.draw();
    if (chosen) {
      this.count([chosen.faces]);
      this.plain.use({ colour: [...theme.lit, 0.7] });
      this.drawCropped(chosen.edges); // all that shows of a face with no area
      this.chosenColours.use({ lit: theme.lit, grade: stage.rgb(chosen.grade), ...shared });
      this.screen.draw();
    }
    // Edges fade out before they would merge into a blot.
    const clearance = cropped ? (0.25 * pixels[0]) / (edges?.total || 1) : 1;
    const strength = clamp(((edges?.usual ?? 0) * pixels[0] - 2) / 24, 0, Math.min(clearance, 0.4));
    if (edges && strength > 0) {
      this.plain.use({ colour: [...theme.edge, strength] });
      this.drawCropped(edges.batch);
    }
  }
}
