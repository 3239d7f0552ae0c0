// Usage: node calls.mjs MODULE
// Uses each export, method and option of the release, and prints the answers as lines of JSON.
import { pathToFileURL } from "node:url";

const ov = await import(pathToFileURL(process.argv[2]));
await ov.init();

// The clearance after a push is not promised.
function tidy(_, value) {
  if (ArrayBuffer.isView(value)) return { type: value.constructor.name, items: [...value] };
  return typeof value === "number" ? Math.round(value * 100) / 100 : value;
}
const show = (answers) => console.log(JSON.stringify(answers, tidy));
const at = (x, y) => ({ x, y });
const square = (low, high) => [at(low, low), at(high, low), at(high, high), at(low, high)];
const origin = at(0, 0);

function thrown(task) {
  try {
    return task();
  } catch (error) {
    return error instanceof ov.Overlap2dError ? error.status : error.name;
  }
}

show({ version: typeof ov.version() });
show({ relations: ov.RELATIONS.slice(0, 6), locations: ov.LOCATIONS.slice(0, 3) });

const frame = new ov.Polygon(square(-4, 4), [square(-2, 2)]);
const card = ov.box(origin, 4, 2);
const wedge = ov.triangle(origin, at(4, 0), at(0, 4));
const shapes = [
  ov.point(at(1, 0.5)),
  ov.segment(at(2, -3), at(2, 3)),
  wedge,
  ov.box(origin, 2, 4, 90),
  ov.circle(at(7, 0), 1),
  ov.ellipse(origin, 5, 9, 90),
  ov.polygonAt(frame, at(1, 0), 90),
];
for (const shape of shapes) {
  show({
    shape,
    bounds: ov.bounds(ov.moved(shape, at(10, 20))),
    relate: ov.relate(shape, card),
    intersects: ov.intersects(shape, card),
    interiorsMeet: ov.interiorsMeet(shape, card),
    locate: ov.locate(shape, at(2, 0)),
  });
}
show({ orient: [1, 0, -1].map((y) => ov.orient(origin, at(1, 0), at(5, y))) });
const common = ov.intersection(wedge, ov.moved(wedge, at(2, 0)));
show({ area: common.area, corners: common.corners.sort((a, b) => a.x - b.x || a.y - b.y) });
show({ distance: ov.distance(card, ov.circle(at(7, 0), 1)) });
show({ penetration: ov.penetration(ov.moved(card, at(3, 0)), card) });
show({ castRay: ov.castRay(card, at(-5, 0), at(1, 0)) });
show({ castSegment: [0, 3].map((y) => ov.castSegment(card, at(0.5, 5), at(0.5, y))) });

const points = { kind: "point", vertices: Float64Array.of(1, 1, 2, 0, 9, 9) };
for (const Indices of [Uint16Array, Uint32Array]) {
  const vertices = Float32Array.of(0, 7, 0, 7, 0, 7, 4, 7, 4, 7, 0, 7);
  const layout = { stride: 4, x: 0, y: 2, indices: Indices.of(0, 2, 1) };
  const floor = { kind: "triangle", vertices, ...layout };
  show({
    batchRelate: ov.batchRelate(points, floor),
    batchIntersects: ov.batchIntersects(points, floor),
    batchInteriorsMeet: ov.batchInteriorsMeet(points, floor),
  });
}
const edge = { kind: "segment", vertices: Float64Array.of(0, 0, 2, 2) };
show({ segments: ov.batchRelate(points, edge), batchLocate: ov.batchLocate(wedge, points) });

const world = new ov.World();
const wall = world.add({ shape: card, pinned: true, layer: 2 }, "wall");
const label = world.add({ shape: card, position: at(0, 1.5) }, "label");
const placing = { position: at(50, 0), degrees: 90, scale: at(2, 3) };
const rules = { weight: 3, pace: 0.5, layer: 4, mask: 5, sensor: true };
const probe = world.add({ shape: card, ...placing, ...rules });
show({ get: world.get(probe) });
world.set(probe, { weight: 7 });
show({ set: world.get(probe) });
world.remove(probe);
show({ begin: world.update(), stay: world.update() });
show({ query: world.query(card).length, masked: world.query(card, { mask: 2 }) });
show({ cast: world.cast(at(0, 9), at(0, -1), { mask: 2 }) });
show({ short: world.cast(at(0, 9), at(0, -1), { maxDistance: 1 }) });
show({ step: world.step({ maxStep: 0.1 }), position: world.position(label) });
show({ solve: world.solve({ gap: 1 }), positions: world.positions([wall, label]) });
show({ end: world.update().map(({ phase }) => phase) });
world.move(label, at(1, 0));
world.setHome(label, at(1, 0));
show({ solve: world.solve({ axes: "x" }), position: world.position(label) });
world.setHome(label, at(10, 0));
for (let i = 0; i < 200 && !world.follow({ maxStep: 1, axes: "both" }).settled; i++);
show({ followed: world.positions([label], new Float64Array(2)) });
show({ unplaced: world.solve({ bounds: { low: at(-2, -1), high: at(2, 1) } }).unplaced });

const refusals = [
  () => ov.relate(ov.point(at(NaN, 0)), card),
  () => ov.relate(ov.circle(origin, -1), card),
  () => new ov.Polygon([origin, at(1, 1), at(1, 0), at(0, 1)]),
  () => ov.intersection(card, card),
  () => world.position(probe),
  () => world.solve({ gap: "wide" }),
  () => (frame.dispose(), ov.bounds(ov.polygonAt(frame))),
  () => (world.dispose(), world.update()),
];
show({ refusals: refusals.map(thrown) });
