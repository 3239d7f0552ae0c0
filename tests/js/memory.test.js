import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ORIGIN, assertRefused, at, importBuilt, ov, ring } from "./library.js";

const { memory } = await importBuilt("core.js");
const ell = ring(0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4);
const dot = ov.circle(ORIGIN, 1);

test("the WebAssembly imports nothing", () => {
  const bytes = readFileSync(join(process.argv[2], "site/bindings/js/overlap2d.wasm"));
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
});

test("a call before init says so, and two inits at once share one instance", async () => {
  const fresh = await importBuilt("core.js?fresh");
  assert.throws(fresh.version, /await init\(\) first/);
  const bytes = readFileSync(join(process.argv[2], "site/bindings/js/overlap2d.wasm"));
  const calls = await Promise.all([1, 2].map(() => fresh.init(bytes).then(fresh.native)));
  assert.equal(calls[0], calls[1]);
});

// Before any test that grows the memory, which would leave room for a leak to hide in.
test("nothing leaks, from failed calls either", () => {
  const round = () => {
    const [world, polygon] = [new ov.World(), new ov.Polygon(ell)];
    const shape = ov.polygonAt(polygon);
    const [changed, removed] = [1, 2, 3].map(() => world.add({ shape }));
    assert.throws(() => world.add({ shape, weight: -1 }), /weight/);
    world.set(changed, { shape });
    world.set(changed, { shape: dot });
    world.remove(removed);
    const index = new ov.ShapeIndex();
    index.set([shape, shape, dot]);
    assert.throws(() => index.set([shape, ov.circle(ORIGIN, -1)]), /negative/);
    assert.throws(() => index.set([shape, null]), TypeError);
    index.set([shape, dot]);
    assert.equal(index.pairs().length + index.query(dot).length, 3);
    assert.throws(() => index.query(ov.circle(ORIGIN, -1)), /negative/);
    assert.throws(() => ov.batchPenetration([shape, dot], [dot]), /has 1/);
    ov.batchPenetration([dot], [dot]);
    index.dispose();
    polygon.dispose();
    world.dispose();
    const vertices = new Float64Array(200).fill(NaN);
    assert.throws(() => ov.batchLocate(dot, { kind: "point", vertices }), /NaN/);
  };
  round();
  const size = memory().byteLength;
  for (let i = 0; i < 1000; i++) round();
  assert.equal(memory().byteLength, size);
});

test("the index's answers are right when finding them grows the memory", () => {
  const index = new ov.ShapeIndex();
  // A heap of n shapes has n(n - 1) / 2 pairs, of 8 bytes each.
  const count = Math.ceil(Math.sqrt(memory().byteLength / 8));
  index.set(Array(count).fill(dot));
  const size = memory().byteLength;
  assert.equal(index.pairs().filter(({ a, b }) => a < b).length, (count * (count - 1)) / 2);
  assert.ok(size < memory().byteLength);
});

test("use after dispose or removal is an error", () => {
  const [world, other, polygon] = [new ov.World(), new ov.World(), new ov.Polygon(ell)];
  const shape = ov.polygonAt(polygon);
  const [kept, removed] = [world.add({ shape }), world.add({ shape })];
  other.add({ shape: dot });
  world.remove(removed);
  polygon.dispose();
  polygon.dispose();
  assertRefused(() => ov.relate(shape, dot), "stale", /polygon has been disposed/);
  assertRefused(() => world.add({ shape }), "stale", /polygon has been disposed/);
  const onBody = {
    get: [],
    set: [{}],
    position: [],
    move: [ORIGIN],
    setHome: [ORIGIN],
    remove: [],
    slide: [ORIGIN],
    manifold: [kept],
    sharedArea: [kept],
  };
  for (const [name, rest] of Object.entries(onBody)) {
    assertRefused(() => world[name](removed, ...rest), "stale", /body has been removed/);
    assertRefused(() => other[name](kept, ...rest), "stale", /not of this world/);
  }
  world.dispose();
  world.dispose();
  const calls = { add: [{ shape: dot }], positions: [[]], query: [dot], cast: [ORIGIN, at(1, 0)] };
  Object.assign(calls, { nearest: [dot], sweep: [dot, ORIGIN] });
  for (const name of ["update", "step", "solve", "follow"]) calls[name] = [];
  for (const [name, rest] of Object.entries(onBody)) calls[name] = [kept, ...rest];
  for (const [name, values] of Object.entries(calls)) {
    assertRefused(() => world[name](...values), "stale", /world has been disposed/);
  }
});

test("a body keeps its polygon alive", () => {
  const world = new ov.World();
  const polygons = [new ov.Polygon(ell), new ov.Polygon(ell)];
  const added = world.add({ shape: ov.polygonAt(polygons[0]) });
  const changed = world.add({ shape: dot });
  world.set(changed, { shape: ov.polygonAt(polygons[1]) });
  for (const polygon of polygons) polygon.dispose();
  // These would take over the memory of the first two, had it been freed.
  for (let i = 0; i < 9; i++) new ov.Polygon(ell.map(({ x, y }) => at(4 - x, 4 - y)));
  for (const body of [added, changed]) world.set(body, { position: at(10, 0) });
  assert.equal(world.query(ov.point(at(10.5, 3))).length, 2);
  assert.equal(world.query(ov.point(at(13.5, 3))).length, 0);
  assert.equal(world.get(changed).shape.outline, polygons[1]);
});

test("an index keeps its polygons alive, until it is disposed of", () => {
  const [index, other, polygon] = [new ov.ShapeIndex(), new ov.ShapeIndex(), new ov.Polygon(ell)];
  index.set([ov.polygonAt(polygon)]);
  polygon.dispose();
  for (let i = 0; i < 9; i++) new ov.Polygon(ell.map(({ x, y }) => at(4 - x, 4 - y)));
  assert.deepEqual(index.query(ov.point(at(0.5, 2))), [0]);
  assert.deepEqual(index.query(ov.point(at(3.5, 2))), []);
  assertRefused(() => other.set([dot, ov.polygonAt(polygon)]), "stale", /^shape 1: the polygon/);
  index.dispose();
  index.dispose();
  const uses = [() => index.set([]), () => index.pairs(), () => index.query(dot)];
  for (const use of [...uses, () => other.pairs({ other: index })]) {
    assertRefused(use, "stale", /index has been disposed/);
  }
});

test("answers are right, and stay so, as the memory grows", () => {
  const early = ov.batchLocate(dot, { kind: "point", vertices: Float64Array.of(0, 0, 1, 0, 2, 0) });
  const world = new ov.World();
  const sizes = [memory().byteLength];
  const places = Array.from({ length: 5000 }, (_, i) => at(1.5 * i, 0));
  const bodies = places.map((position) => world.add({ shape: dot, position }));
  assert.equal(world.update().length, 4999);
  sizes.push(memory().byteLength);
  const vertices = new Float64Array(sizes[1] / 8).fill(5).fill(0, -2);
  const late = ov.batchLocate(dot, { kind: "point", vertices });
  assert.ok(sizes[0] < sizes[1] && sizes[1] < memory().byteLength);
  assert.equal(late.indexOf(2), vertices.length / 2 - 1);
  assert.deepEqual([...early], [2, 1, 0]);
  assert.deepEqual([...world.positions(bodies).slice(-2)], [7498.5, 0]);
});
