// Reads what report/pictures/pack.c writes.

/**
 * @typedef {number} Stream Where an array of numbers starts in the pack.
 * @typedef {[number, number, number]} Vector
 * @typedef {"error" | "warning" | "note" | "accepted" | "mended"} Grade
 *
 * @typedef {object} PackedDrawing
 * @property {Stream} points
 * @property {Stream} corners Three points for each triangle.
 * @property {Stream} [flags] As in report/pictures/drawing.h; absent if every face is a triangle.
 *
 * @typedef {object} ShapeFacts What is absent is all zeros.
 * @property {number} mesh
 * @property {Stream} [uvs] Of the colour texture, for each point.
 * @property {Stream} [normals]
 * @property {Stream} [darkness] What its vertex colour lacks of white.
 * @property {Stream} [materialRuns] Pairs of a first triangle and a material.
 * @property {Stream} [faceNumbers] For each triangle, if some faces are left out.
 *
 * @typedef {PackedDrawing & ShapeFacts} PackedShape
 *
 * @typedef {object} Paint
 * @property {Vector} [colour] Linear.
 * @property {number} [image] Its number.
 * @property {[number, number]} [wrap] An ov2_wrap for u and for v.
 * @property {number} [opaqueAlpha] Only if it is see-through; as in ov2_material.
 *
 * @typedef {object} PackedImage With only a number, it could not be read.
 * @property {number} number
 * @property {[number, number]} [jpeg] Where its bytes start and end.
 * @property {[number, number]} [alphaJpeg]
 * @property {Stream} [runs] In place of those: pairs of a texel and how often it comes.
 * @property {number} [width] With runs.
 * @property {number} [height]
 * @property {number} [pack] An earlier one of the page, which has the same image.
 * @property {number} [numberThere]
 *
 * @typedef {object} Part
 * @property {number} mesh
 * @property {number} [instance] Absent in a UV finding.
 * @property {string} name Its node's, or else its mesh's.
 * @property {?string} nodeName In a UV finding, of the first that places the mesh.
 * @property {?string} meshName
 * @property {?string} material
 * @property {string[]} [groups] Of an OBJ.
 * @property {string[]} [otherNodes] In a UV finding, all that place the mesh. Set on reading.
 * @property {Stream} faces
 * @property {Stream} [toChange] Those on a contest's side to move or delete, if any are.
 *
 * @typedef {object} Visibility
 * @property {number} area Square metres that can be seen, times how unlike they look.
 * @property {string} text That area, with its unit.
 * @property {number} rank From 1 for the model's most visible. Set on reading.
 * @property {number} among How many are ranked. Set on reading.
 *
 * @typedef {object} Finding
 * @property {number} number From 1, in the order of the other reports. Set on reading.
 * @property {string} kind
 * @property {string} severity
 * @property {Grade} grade
 * @property {string} [acceptance] What accepts it, if anything does.
 * @property {?string} reason
 * @property {?string} cause Of a contest.
 * @property {string} where
 * @property {string} measures
 * @property {string} advice
 * @property {number} faces
 * @property {Vector} place In UV, or in the world from the pack's own origin.
 * @property {Vector} [normal] Only a contest has one.
 * @property {number} [gap] Between the surfaces of a contest.
 * @property {Visibility} [visibility] Only a contest that would show has one.
 * @property {Stream} [regions] The contested triangles; only a contest has them.
 * @property {Pack} [source] The pack that has its regions, if that is another.
 * @property {Part[]} parts
 * @property {Part[]} [partsWithSides] If `parts` does not tell the sides apart.
 *
 * @typedef {object} LayoutFacts
 * @property {string} name
 * @property {[number, number]} resolution
 * @property {number} faces
 * @property {number} islands
 * @property {number} twice The share of its covered texels that are covered again.
 * @property {string} [sharing] How to accept its errors, if it looks like a palette.
 * @property {{finding: number, overlaps: boolean, triangles: Stream}[]} marks
 *
 * @typedef {PackedDrawing & LayoutFacts & Paint} Layout
 *
 * @typedef {object} Report With an error, it has only the keys up to that.
 * @property {number} version
 * @property {string} path
 * @property {string} status
 * @property {?string} error
 * @property {Record<string, number>} counts
 * @property {{message: string, more: number}[]} [file_warnings] what the reader forgave
 * @property {string} profile
 * @property {boolean} strict
 * @property {string} remarks Lines on what was not checked, and why.
 * @property {PackedShape[]} shapes
 * @property {Paint[]} materials
 * @property {PackedImage[]} images
 * @property {[number, string][]} nodes The mesh and name of each instance that has a name.
 * @property {Stream} instanceShapes Past the last shape for an instance that is left out.
 * @property {Stream} instanceRows Three rows of four for each instance.
 * @property {boolean} vDown
 * @property {Layout[]} layouts
 * @property {Finding[]} findings
 */

/** @type {Grade[]} */
export const GRADES = ["error", "warning", "note", "accepted", "mended"];

/** @param {Finding} finding */
export function isSerious(finding) {
  return finding.grade === "error" || finding.grade === "warning";
}

/** Streams are decoded only when they are asked for. */
export class Pack {
  /** @type {Map<number, Pack>} */
  lenders = new Map();

  /** @param {Uint8Array} bytes @param {(index: number) => Pack} [packAt] The others of its page. */
  constructor(bytes, packAt) {
    this.packAt = packAt;
    this.bytes = bytes;
    /** @type {Report} */
    this.report = JSON.parse(new TextDecoder().decode(bytes.subarray(bytes.lastIndexOf(0) + 1)));
    if (this.report.version !== 1) throw new Error("The report is from another version.");
    this.report.findings?.forEach((finding, index) => (finding.number = index + 1));
    const visible = this.report.findings?.flatMap((finding) => finding.visibility ?? []) ?? [];
    visible.sort((a, b) => b.area - a.area);
    visible.forEach((one, index) => Object.assign(one, { rank: index + 1, among: visible.length }));
    /** @type {string[][]} */
    const nodes = [];
    for (const [mesh, name] of this.report.nodes ?? []) (nodes[mesh] ??= []).push(name);
    for (const part of this.report.findings?.flatMap((finding) => finding.parts) ?? []) {
      if (part.instance === undefined) part.otherNodes = nodes[part.mesh];
    }
  }

  /** @param {number | undefined} number @returns {?[Pack, PackedImage]} */
  findImage(number) {
    const image = this.report.images.find((one) => one.number === number);
    if (image?.pack === undefined || !this.packAt) {
      return image?.jpeg || image?.runs !== undefined ? [this, image] : null;
    }
    const lender = this.lenders.get(image.pack) ?? this.packAt(image.pack);
    this.lenders.set(image.pack, lender);
    return lender.findImage(image.numberThere);
  }

  /** @param {Stream} stream */
  wholes(stream) {
    const bytes = this.bytes;
    let at = stream;
    const varint = () => {
      let value = 0;
      for (let shift = 0, byte = 128; byte > 127; shift += 7) {
        byte = bytes[at++];
        value |= (byte & 127) << shift;
      }
      return value;
    };
    const values = new Uint32Array(varint());
    const stride = varint();
    for (let i = 0; i < values.length; i++) {
      const zigzag = varint();
      values[i] = (i < stride ? 0 : values[i - stride]) + ((zigzag >>> 1) ^ -(zigzag & 1));
    }
    return values;
  }

  /** @param {Stream} stream */
  floats(stream) {
    return new Float32Array(this.wholes(stream).buffer);
  }
}
