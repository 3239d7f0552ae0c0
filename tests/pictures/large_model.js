// Prints an OBJ for measuring the page: node tests/pictures/large_model.js > large.obj
// It has 2,500 curved tiles of 400 triangles. Each odd one's UVs slide onto its neighbour's, and
// every fourth has a decal in its surface.
const TILES = 50;
const [COLUMNS, ROWS] = [20, 10];

function corner(x, z, u, v) {
  const y = 2 * Math.sin(x / 5) * Math.cos(z / 7);
  return `v ${x.toFixed(5)} ${y.toFixed(5)} ${z.toFixed(5)}\nvt ${u.toFixed(6)} ${v.toFixed(6)}`;
}

for (let tile = 0; tile < TILES * TILES; tile++) {
  const [left, top] = [tile % TILES, Math.floor(tile / TILES)];
  const lines = left === 0 ? [`o Strip${top}`] : [];
  const count = (COLUMNS + 1) * (ROWS + 1);
  for (let i = 0; i < count; i++) {
    const [x, z] = [(i % (COLUMNS + 1)) / COLUMNS, Math.floor(i / (COLUMNS + 1)) / ROWS];
    const u = (left + 0.8 * x - (tile % 2) * 0.3) / TILES;
    lines.push(corner(left + x, top + z, u, (top + 0.8 * (1 - z)) / TILES));
  }
  const face = (...points) => `f ${points.map((i) => `${i - count}/${i - count}`).join(" ")}`;
  lines.push("usemtl Ground");
  for (let i = 0; i < count - COLUMNS - 1; i++) {
    const below = i + COLUMNS + 1;
    if ((i + 1) % (COLUMNS + 1)) lines.push(face(i, below, i + 1), face(i + 1, below, below + 1));
  }
  if (tile % 4 === 0) lines.push("usemtl Decal", face(100, 101 + COLUMNS, 101));
  console.log(lines.join("\n"));
}
