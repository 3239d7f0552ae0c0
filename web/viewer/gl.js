// The little of WebGL 2 that both views need.

export class Program {
  /** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
  constructor(gl, vertex, fragment) {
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
  }

  /** @param {Record<string, number[]>} uniforms Each of one to four floats, or nine. */
  use(uniforms) {
    const gl = this.gl;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(this.program, name);
      const setter = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][value.length - 1];
      if (setter) setter.call(gl, location, value);
      else gl.uniformMatrix3fv(location, false, value);
    }
  }
}

/**
 * @typedef {object} BatchData
 * @property {Float32Array} points Attribute 0.
 * @property {number} width Numbers in each point.
 * @property {Uint32Array} [indices]
 * @property {Float32Array} [rows] Attributes 1 to 3, for each instance.
 * @property {boolean} [lines] In place of triangles.
 */

/** Triangles or lines, held by the graphics card. */
export class Batch {
  /** @param {WebGL2RenderingContext} gl @param {BatchData} data */
  constructor(gl, { points, width, indices, rows, lines }) {
    this.gl = gl;
    this.mode = lines ? gl.LINES : gl.TRIANGLES;
    this.indexed = Boolean(indices);
    this.count = indices ? indices.length : points.length / width;
    this.instances = rows ? rows.length / 12 : 1;
    /** @type {WebGLBuffer[]} */
    this.buffers = [];
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    this.upload(gl.ARRAY_BUFFER, points);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, width, gl.FLOAT, false, 0, 0);
    if (indices) this.upload(gl.ELEMENT_ARRAY_BUFFER, indices);
    if (!rows) return;
    this.upload(gl.ARRAY_BUFFER, rows);
    for (let row = 0; row < 3; row++) {
      gl.enableVertexAttribArray(1 + row);
      gl.vertexAttribPointer(1 + row, 4, gl.FLOAT, false, 48, 16 * row);
      gl.vertexAttribDivisor(1 + row, 1);
    }
  }

  /** @param {number} target @param {ArrayBufferView} numbers */
  upload(target, numbers) {
    const buffer = this.gl.createBuffer();
    this.buffers.push(buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, numbers, this.gl.STATIC_DRAW);
  }

  draw() {
    const { gl, mode, count, instances } = this;
    if (count === 0) return;
    gl.bindVertexArray(this.array);
    if (this.indexed) gl.drawElementsInstanced(mode, count, gl.UNSIGNED_INT, 0, instances);
    else gl.drawArraysInstanced(mode, 0, count, instances);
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
