// The little of WebGL 2 that both views need.

export class Program {
  /** @type {Map<string, ?WebGLUniformLocation>} */
  locations = new Map();

  /**
   * @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment
   * @param {Record<string, number>} samplers The texture unit of each that is not on 0.
   */
  constructor(gl, vertex, fragment, samplers = {}) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      const source = index === 0 ? vertex : `out vec4 pixel;\n${fragment}`;
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`WebGL refuses a shader: ${gl.getProgramInfoLog(this.program)}`);
    }
    gl.useProgram(this.program);
    for (const [name, unit] of Object.entries(samplers)) gl.uniform1i(this.locate(name), unit);
  }

  /** @param {string} name */
  locate(name) {
    if (!this.locations.has(name)) {
      this.locations.set(name, this.gl.getUniformLocation(this.program, name));
    }
    return this.locations.get(name) ?? null;
  }

  /** @param {Record<string, number[]>} uniforms Each of one to four floats, or nine. */
  use(uniforms) {
    const gl = this.gl;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      const location = this.locate(name);
      const setter = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][value.length - 1];
      if (setter) setter.call(gl, location, value);
      else gl.uniformMatrix3fv(location, false, value);
    }
  }
}

/**
 * @typedef {Float32Array | WebGLBuffer} Numbers A buffer stays that of the batch which made it.
 *
 * @typedef {object} BatchData
 * @property {Numbers} points Attribute 0.
 * @property {number} width Numbers in each point.
 * @property {Uint32Array} [indices]
 * @property {Float32Array} [rows] Attributes 1 to 3, for each instance.
 * @property {(?{values: Numbers, width: number})[]} [shading] Attributes from 4.
 * @property {boolean} [lines] In place of triangles.
 */

/** Triangles or lines, held by the graphics card. */
export class Batch {
  /** @param {WebGL2RenderingContext} gl @param {BatchData} data */
  constructor(gl, { points, width, indices, rows, shading = [], lines }) {
    /** @type {WebGL2RenderingContext} */
    this.gl = gl;
    this.mode = lines ? gl.LINES : gl.TRIANGLES;
    this.indexed = Boolean(indices);
    this.count = indices ? indices.length : /** @type {Float32Array} */ (points).length / width;
    this.instances = rows ? rows.length / 12 : 1;
    /** @type {WebGLBuffer[]} */
    this.buffers = [];
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    /** For another batch of the same vertices. */
    this.vertices = {
      points: this.attach(0, points, width),
      width,
      shading: shading.map(
        (one, i) => one && { ...one, values: this.attach(4 + i, one.values, one.width) },
      ),
    };
    if (indices) this.upload(gl.ELEMENT_ARRAY_BUFFER, indices);
    if (!rows) return;
    this.upload(gl.ARRAY_BUFFER, rows);
    for (let row = 0; row < 3; row++) {
      gl.enableVertexAttribArray(1 + row);
      gl.vertexAttribPointer(1 + row, 4, gl.FLOAT, false, 48, 16 * row);
      gl.vertexAttribDivisor(1 + row, 1);
    }
  }

  /** @param {number} location @param {Numbers} values @param {number} width @returns {WebGLBuffer} */
  attach(location, values, width) {
    const gl = this.gl;
    const buffer = values instanceof Float32Array ? this.upload(gl.ARRAY_BUFFER, values) : values;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, width, gl.FLOAT, false, 0, 0);
    return buffer;
  }

  /** @param {number} target @param {ArrayBufferView} numbers */
  upload(target, numbers) {
    const buffer = this.gl.createBuffer();
    this.buffers.push(buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, numbers, this.gl.STATIC_DRAW);
    return buffer;
  }

  /** Both are in corners. */
  draw(first = 0, count = this.count) {
    const { gl, mode, instances } = this;
    if (count === 0) return;
    gl.bindVertexArray(this.array);
    if (this.indexed) gl.drawElementsInstanced(mode, count, gl.UNSIGNED_INT, 4 * first, instances);
    else gl.drawArraysInstanced(mode, first, count, instances);
  }

  free() {
    this.gl.deleteVertexArray(this.array);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
  }
}

/** Blends colours that are not premultiplied. @param {WebGL2RenderingContext} gl */
export function blendOver(gl) {
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}
