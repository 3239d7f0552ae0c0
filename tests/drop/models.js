// Small models with known faults.
import { deflateSync } from "node:zlib";

/** One triangle: its positions, then its UVs. */
export const BUFFER = Buffer.from(
  Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0.1, 0.1, 0.9, 0.1, 0.1, 0.9).buffer,
);

/** The triangle twice in one plane, so that it z-fights. */
export function gltf({ uri, name = "Wall", ...changes } = {}) {
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name, mesh: 0 },
      { name: "Poster", mesh: 0, translation: [0.25, 0, 0] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ name: null, doubleSided: true, normalTexture: { index: 0 } }],
    textures: [{}],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: "VEC3" },
      { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: "VEC2" },
    ],
    bufferViews: [{ buffer: 0, byteLength: BUFFER.length }],
    buffers: [{ uri, byteLength: BUFFER.length }],
    ...changes,
  });
}

/** The JSON is text, or bytes that need not be UTF-8. */
export function glb(json = gltf()) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (type, bytes) => [words(bytes.length), Buffer.from(type), bytes];
  const text = Buffer.from(json);
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
  const chunks = Buffer.concat([...chunk("JSON", padded), ...chunk("BIN\0", BUFFER)]);
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
}

/** Two faces that overlap in UV alone. */
export function obj({ name = "Crate", library } = {}) {
  return `${library ? `mtllib ${library}` : ""}
o ${name}
usemtl Paint
v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1
vt 0 0\nvt .6 0\nvt 0 .6\nvt .1 .1\nvt .9 .2\nvt .2 .9
f 1/1 2/2 3/3\nf 4/4 5/5 6/6
`;
}

export const STL = `solid Plate
facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet
endsolid
`;

export const PLY = `ply\nformat ascii 1.0
element vertex 3\nproperty float x\nproperty float y\nproperty float z
element face 1\nproperty list uchar int vertex_indices
end_header
0 0 0\n1 0 0\n0 1 0\n3 0 1 2
`;

/** Two texels by two, uncompressed, of one grey. */
export const GREY_TGA = Buffer.concat([
  Buffer.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0),
  Buffer.alloc(2 * 2 * 3, 128),
]);

/** A binary FBX of two triangles in one plane, with compressed arrays. */
export function fbx() {
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const typed = (type, ...rest) => Buffer.concat([Buffer.from(type), ...rest]);
  const text = (value) => typed("S", words(value.length), Buffer.from(value));
  const id = (value) => typed("L", words(value, 0));
  const array = (type, numbers) => {
    const stream = deflateSync(numbers);
    return typed(type, words(numbers.length, 1, stream.length), stream);
  };
  /** Each is a key, its values and its children. A record says where in the file it ends. */
  const records = (start, list) => {
    let bytes = Buffer.alloc(0);
    for (const [key, values, children] of list) {
      const data = Buffer.concat(values);
      const head = typed([key.length], Buffer.from(key), data);
      const at = start + bytes.length + 12 + head.length;
      const body = children ? records(at, children) : Buffer.alloc(0);
      bytes = typed(bytes, words(at + body.length, values.length, data.length), head, body);
    }
    return typed(bytes, Buffer.alloc(13));
  };
  const geometry = [
    ["Vertices", [array("d", Float64Array.of(0, 0, 0, 90, 0, 0, 0, 90, 0, 90, 90, 0))]],
    ["PolygonVertexIndex", [array("i", Int32Array.of(0, 1, ~2, 0, 1, ~3))]],
  ];
  const objects = [
    ["Geometry", [id(1), text("\0\x01Geometry"), text("Mesh")], geometry],
    ["Model", [id(2), text("Sign\0\x01Model"), text("Mesh")]],
  ];
  const connections = [2, 1].map((held) => ["C", [text("OO"), id(held), id(held === 1 ? 2 : 0)]]);
  const sections = [
    ["Objects", [], objects],
    ["Connections", [], connections],
  ];
  return typed("Kaydara FBX Binary  \0\x1a\0", words(7400), records(27, sections));
}
