// Paints the model itself, in its own colours and textures or in clay.
import { joined } from "./drawing.js";
import { Batch, Program } from "./gl.js";
import { PAINT, PAINT_SAMPLERS, Textures } from "./textures.js";
/** @import { Scene } from "./scene.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {{material: number, first: number, count: number}} Span
 * @typedef {{batch: Batch, spans: Span[], hasColours: boolean}} Solid
 * @typedef {Record<"eye" | "axes" | "lens" | "range" | "roof" | "hole", number[]>} Camera
 */

// `pull` draws a mark towards the eye, so that it does not fight with the surface that it is on.
export const PROJECTION = `
  layout(location = 0) in vec3 point;
  uniform vec3 eye;
  uniform mat3 axes;
  uniform vec4 lens;
  out vec3 seen;
  void project(vec3 world, float pull) {
    seen = (world - eye) * axes * pull;
    gl_Position = vec4(seen.xy * lens.xy, seen.z * lens.z + lens.w, -seen.z);
  }`;

/** With a normal of zero, the face is flat. */
export const LIGHT = `
  in vec3 seen;
  float light(vec3 given) {
    vec3 own = cross(normalize(dFdx(seen)), normalize(dFdy(seen)));
    vec3 normal = normalize(dot(given, given) > .01 ? given : own);
    float key = dot(normal, normalize(vec3(-.45, .75, .5)));
    return any(isnan(normal)) ? .8 : .6 + .26 * key - .22 * dot(normal, normalize(seen));
  }`;

// The cofactors turn a normal with the winding, which a mirror reverses.
const SURFACE_VERTEX = `${PROJECTION}
  layout(location = 1) in mat3x4 rows;
  layout(location = 4) in vec2 vertexUv;
  layout(location = 5) in vec3 vertexNormal;
  layout(location = 6) in vec3 darkness;
  out vec2 uv;
  out vec3 normal, vertexColour;
  void main() {
    project(vec4(point, 1) * rows, 1.);
    vec3 a = rows[0].xyz, b = rows[1].xyz, c = rows[2].xyz;
    vec3 turned = vertexNormal * mat3(cross(b, c), cross(c, a), cross(a, b));
    normal = dot(turned, turned) > 0. ? normalize(turned) * axes : vec3(0);
    uv = vertexUv;
    vertexColour = 1. - darkness;
  }`;

// What is within the hole's slope and depth, and above the `roof` plane, is cut away, and is all
// that a ghost has. Haze tells parallel faces apart.
const SURFACE_FRAGMENT = `${LIGHT}${PAINT}
  in vec2 uv;
  in vec3 normal, vertexColour;
  uniform vec4 roof;
  uniform vec3 ground, clay;
  uniform vec2 hole, alphas;
  uniform float range, opacity, painted, shaded, ghost, blended;
  void main() {
    vec4 paint = paintAt(uv);
    float lit = light(shaded * (gl_FrontFacing ? normal : -normal));
    vec3 colour = painted > 0. ? paint.rgb * vertexColour * lit * .9 : clay * lit;
    bool inTheWay = -seen.z < hole.y && length(seen.xy) < -hole.x * seen.z;
    if ((inTheWay && dot(vec4(seen, 1), roof) > 0.) != (ghost > 0.)) discard;
    if (paint.a < alphas.x || paint.a >= alphas.y) discard;
    float haze = 1. - exp((painted > 0. ? -.12 : -.3) * max(length(seen) / range - .7, 0.));
    pixel = vec4(mix(colour, ground, min(haze, .75)), opacity * (blended > 0. ? paint.a : 1.));
  }`;

/** A pack does not say how clear glass is. */
const GLASS_OPACITY = 0.5;
/** JPEG leaves an opaque texel a little short of 1. */
const NEARLY_OPAQUE = 0.94;

export class SurfacePainter {
  /** @param {Stage} stage @param {WebGL2RenderingContext} gl @param {Scene} scene */
  constructor(stage, gl, scene) {
    this.stage = stage;
    this.gl = gl;
    this.scene = scene;
    this.program = new Program(gl, SURFACE_VERTEX, SURFACE_FRAGMENT, PAINT_SAMPLERS);
    this.textures = new Textures(stage, gl, scene.pack);
    /** @type {Solid[]} */
    this.solids = scene.shapes.map(({ surface, rows }) => {
      const { indices, spans } = surface.byMaterial();
      const vertices = { points: surface.points, width: 3, shading: surface.decodeShading() };
      const batch = new Batch(gl, { ...vertices, indices, rows: joined(rows) });
      return { batch, spans, hasColours: surface.packed.darkness !== undefined };
    });
  }

  /**
   * Some triangles of one instance. The caller frees its batch.
   * @param {{instance: number, triangles: Uint32Array}} piece @returns {Solid}
   */
  solidOf({ instance, triangles }) {
    const shape = this.scene.shapeOf[instance];
    const { indices, spans } = this.scene.shapes[shape].surface.byMaterial(triangles);
    const whole = this.solids[shape];
    const data = { ...whole.batch.vertices, indices, rows: this.scene.rowsOf(instance) };
    return { ...whole, spans, batch: new Batch(this.gl, data) };
  }

  /**
   * What is opaque comes first, and only that hides anything.
   * @param {Solid[]} solids @param {Camera} camera
   * @param {{textures: boolean, opacity: number, ghost?: boolean}} look
   */
  paint(solids, camera, { textures, opacity, ghost = false }) {
    const { gl, stage, program } = this;
    const theme = { ground: stage.rgb("ground"), clay: stage.rgb("clay") };
    program.use({ ...camera, ...theme, shaded: [Number(textures)], ghost: [Number(ghost)] });
    gl.depthFunc(gl.LESS);
    for (const blends of textures ? [false, true] : [false]) {
      gl.depthMask(!blends && opacity === 1);
      for (const { batch, spans, hasColours } of solids) {
        for (const { material, first, count } of spans) {
          const paint = (textures && this.scene.pack.report.materials[material]) || {};
          const isGlass = paint.opaqueAlpha === 0;
          if (blends ? !isGlass && paint.opaqueAlpha !== 1 : isGlass) continue;
          const least = Math.min(paint.opaqueAlpha ?? 0, NEARLY_OPAQUE);
          const bound = this.textures.bind(paint);
          // A colour that only tints a texture says little without it.
          const isWhiteForWant = paint.image !== undefined && paint.colour?.every((c) => c === 1);
          const isKnown = bound.hasImages[0] || (paint.colour && !isWhiteForWant);
          program.use({
            ...bound,
            painted: [isKnown || (textures && hasColours) ? 1 : 0],
            blended: [Number(blends)],
            alphas: blends && !isGlass ? [0.02, least] : [least, 2],
            opacity: [opacity * (isGlass ? GLASS_OPACITY : 1)],
          });
          batch.draw(first, count);
        }
      }
    }
    gl.depthMask(false);
  }
}
