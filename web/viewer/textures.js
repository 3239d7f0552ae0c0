// A pack's images on the graphics card. Each is decoded when it is first drawn.
/** @import { Pack, PackedImage, Paint } from "./data.js" */
/** @import { Stage } from "./stage.js" */

/** Unit 0 is left to the painters. */
export const PAINT_SAMPLERS = { image: 1, alphaImage: 2 };

/** Multiplying encoded colours is as good as multiplying light, for a plain gamma. */
export const PAINT = `
  uniform sampler2D image, alphaImage;
  uniform vec3 tint;
  uniform vec2 hasImages;
  vec4 paintAt(vec2 uv) {
    vec4 texel = hasImages.x > 0. ? texture(image, uv) : vec4(1);
    return vec4(tint * texel.rgb, hasImages.y > 0. ? texture(alphaImage, uv).r : texel.a);
  }`;

/** Up to this many texels across, an image is a palette or pixel art, and stays sharp. */
const WIDEST_UNSMOOTHED = 64;

/** Its colour, and then its alpha if that is apart. @param {Pack} pack @param {PackedImage} image */
async function decodeImage(pack, { runs, width = 1, height = 1, jpeg, alphaJpeg }) {
  if (runs !== undefined) {
    const [pairs, texels] = [pack.wholes(runs), new Uint32Array(width * height)];
    for (let i = 0, at = 0; i < pairs.length; i += 2) {
      texels.fill(pairs[i], at, (at += pairs[i + 1]));
    }
    return [new ImageData(new Uint8ClampedArray(texels.buffer), width, height)];
  }
  const files = [jpeg, alphaJpeg].flatMap((span) => (span ? [pack.bytes.slice(...span)] : []));
  return Promise.all(files.map((file) => createImageBitmap(new Blob([file]))));
}

export class Textures {
  /** Empty until it is decoded. @type {Map<number, WebGLTexture[]>} */
  uploaded = new Map();

  /** @param {Stage} stage @param {WebGL2RenderingContext} gl @param {Pack} pack */
  constructor(stage, gl, pack) {
    this.stage = stage;
    this.gl = gl;
    this.pack = pack;
    this.blank = this.upload(new ImageData(1, 1));
  }

  /** @param {ImageData | ImageBitmap} pixels */
  upload(pixels) {
    const gl = this.gl;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + PAINT_SAMPLERS.image);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const isSharp = Math.max(pixels.width, pixels.height) <= WIDEST_UNSMOOTHED;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isSharp ? gl.NEAREST : gl.LINEAR);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.activeTexture(gl.TEXTURE0);
    return texture;
  }

  /** @param {number} number */
  async load(number) {
    const found = this.pack.findImage(number);
    const layers = found ? await decodeImage(...found) : [];
    this.uploaded.set(
      number,
      layers.map((pixels) => this.upload(pixels)),
    );
  }

  /** Gives the uniforms for `paintAt`. @param {Paint} paint */
  bind({ image, wrap = [0, 0], colour = [1, 1, 1] }) {
    const gl = this.gl;
    if (image !== undefined && !this.uploaded.has(image)) {
      this.uploaded.set(image, []);
      this.stage.redrawAfter(this.load(image));
    }
    const layers = this.uploaded.get(image ?? -1) ?? [];
    const modes = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT, gl.CLAMP_TO_EDGE]; // ov2_wrap
    Object.values(PAINT_SAMPLERS).forEach((unit, layer) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, layers[layer] ?? this.blank);
      if (!layers[layer]) return;
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, modes[wrap[0]] ?? gl.REPEAT);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, modes[wrap[1]] ?? gl.REPEAT);
    });
    gl.activeTexture(gl.TEXTURE0);
    return {
      tint: colour.map((light) => light ** (1 / 2.2)),
      hasImages: [Number(layers.length > 0), Number(layers.length > 1)],
    };
  }
}
