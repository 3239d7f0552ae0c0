import assert from "node:assert/strict";
import { test } from "node:test";
import { ORIGIN, assertNear, assertRefused, at, checkCaseFile, ov, ring } from "./library.js";

const wedge = ov.triangle(...ring(0, 0, 4, 0, 0, 4));
const frame = new ov.Polygon(ring(0, 0, 9, 0, 9, 6, 0, 6), [ring(2, 2, 4, 2, 4, 4, 2, 4)]);

test("the traps", () => {
  assert.ok(checkCaseFile(new URL("../data/traps.tsv", import.meta.url)) >= 16);
});

test("every field of every kind of shape reaches the library, and comes back", () => {
  const spans = [
    [ov.point(at(1, 2)), [1, 2, 1, 2]],
    [ov.segment(at(1, 5), at(3, 2)), [1, 2, 3, 5]],
    [ov.triangle(...ring(1, 2, 7, 3, 4, 9)), [1, 2, 7, 9]],
    [ov.box(at(1, 2), 6, 10, 90), [-4, -1, 6, 5]],
    [ov.circle(at(1, 2), 3), [-2, -1, 4, 5]],
    [ov.ellipse(at(1, 2), 3, 5, 90), [-4, -1, 6, 5]],
    [ov.polygonAt(frame, at(1, 2), 90), [-5, 2, 1, 11]],
    [ov.capsule(at(1, 2), at(7, 4), 3), [-2, -1, 10, 7]],
    [ov.roundedBox(at(1, 2), 6, 10, 2, 90), [-4, -1, 6, 5]],
  ];
  for (const [shape, [left, bottom, right, top]] of spans) {
    assertNear(ov.bounds(shape), { low: at(left, bottom), high: at(right, top) });
    const away = ov.moved(shape, at(10, 20));
    assertNear(ov.bounds(away).low, at(left + 10, bottom + 20));
    assert.deepEqual(ov.moved(away, at(-10, -20)), shape);
  }
});

test("one unit in the last place decides, on curves too", () => {
  const card = ov.box(ORIGIN, 4, 2);
  const words = [5 - 2 ** -50, 5, 5 + 2 ** -50].map((r) => ov.relate(card, ov.circle(at(5, 5), r)));
  assert.deepEqual(words, ["disjoint", "touching", "overlapping"]);
  // Tangent ellipses need the exact fallback, and its deep stack.
  assert.equal(ov.relate(ov.ellipse(ORIGIN, 3, 1), ov.ellipse(at(5, 0), 2, 7)), "touching");
});

test("orient and locate", () => {
  const sides = [1, 0, -1].map((y) => ov.orient(ORIGIN, at(5, 0), at(2, y)));
  assert.deepEqual(sides, [1, 0, -1]);
  const places = ring(3, 3, 2, 3, 1, 3).map((where) => ov.locate(ov.polygonAt(frame), where));
  assert.deepEqual(places, ["outside", "boundary", "inside"]);
});

test("intersection", () => {
  const crossing = ov.intersection(ov.segment(ORIGIN, at(4, 2)), ov.segment(at(0, 2), at(4, 0)));
  assert.deepEqual(crossing, { corners: [at(2, 1)], area: 0 });
  const { corners, area } = ov.intersection(wedge, ov.moved(wedge, at(1, 0)));
  assert.equal(area, 4.5);
  assert.deepEqual(new Set(corners), new Set(ring(1, 0, 4, 0, 1, 3)));
  assertRefused(() => ov.intersection(wedge, ov.circle(ORIGIN, 1)), "argument", /triangles/);
});

test("distance, penetration and casts", () => {
  const gap = ov.distance(ov.circle(ORIGIN, 5), ov.point(at(6, 8)));
  assertNear(gap, { length: 5, onA: at(3, 4), onB: at(6, 8) });
  const way = ov.penetration(ov.circle(at(3, 4), 3), ov.circle(ORIGIN, 4));
  assertNear(way, { move: at(1.2, 1.6), direction: at(0.6, 0.8), depth: 2 });
  const hit = { distance: 3, point: at(0, 1), normal: at(-1, 0) };
  assertNear(ov.castRay(wedge, at(-3, 1), at(0.5, 0)), hit);
  assertNear(ov.castSegment(wedge, at(-3, 1), at(1, 1)), hit);
  assert.equal(ov.castSegment(wedge, at(-3, 1), at(-1, 1)), null);
});

test("batches of floats and doubles, with a stride and with indices", () => {
  // The wedge, slid along x by halves, in the X and Z of 3D vertices. Enough to fill vector lanes.
  const slides = Array.from({ length: 41 }, (_, i) => i / 2 - 10);
  const expected = slides.map((x) =>
    x === 0 ? "equal" : ["overlapping", "touching", "disjoint"][Math.sign(Math.abs(x) - 4) + 1],
  );
  const numbers = slides.flatMap((x) => [x, 7, 0, x + 4, 7, 0, x, 7, 4]);
  const backwards = slides.flatMap((_, i) => [0, 1, 2].map((c) => 3 * (40 - i) + c));
  for (const Numbers of [Float32Array, Float64Array]) {
    const one = { kind: "triangle", vertices: Numbers.of(0, 0, 4, 0, 0, 4) };
    const vertices = Numbers.of(NaN, ...numbers).subarray(1);
    const many = { kind: "triangle", vertices, stride: 3, y: 2 };
    const words = (a, b) => Array.from(ov.batchRelate(a, b), (code) => ov.RELATIONS[code]);
    assert.deepEqual(words(one, many), expected);
    for (const Indices of [Uint16Array, Uint32Array]) {
      const indices = Indices.from(backwards.slice(0, 90));
      assert.deepEqual(words({ ...many, indices }, one), expected.slice(11).reverse());
    }
  }
  const points = { kind: "point", vertices: Float32Array.of(3, 3, 3, 2, 3, 7), x: 1, y: 0 };
  const places = Array.from(ov.batchLocate(ov.polygonAt(frame), points), (i) => ov.LOCATIONS[i]);
  assert.deepEqual(places, ["outside", "boundary", "inside"]);
  assert.equal(ov.batchLocate(wedge, { kind: "point", vertices: new Float32Array() }).length, 0);
});

test("bad batches are refused by name", () => {
  const two = { kind: "point", vertices: Float64Array.of(0, 0, 1, 1) };
  const refused = (changes, status, message) =>
    assertRefused(() => ov.batchRelate(two, { ...two, ...changes }), status, message);
  refused({ vertices: new Float64Array(6) }, "argument", /A has 2 shapes but batch B has 3/);
  refused({ vertices: Float64Array.of(0, 0, NaN, 1) }, "not-finite", /batch B, shape 1/);
  refused({ indices: Uint32Array.of(0, 2) }, "argument", /index 2 is not below/);
  refused({ stride: 3 }, "argument", /batch B: 4 numbers do not make whole vertices of 3/);
  refused({ kind: "triangle" }, "argument", /2 corners do not make whole triangles/);
  for (const y of [2, -1, 0.5]) refused({ y }, "argument", /below stride/);
  for (const changes of [{ vertices: [0, 0] }, { indices: [0] }, { kind: "box" }, { step: 2 }]) {
    assert.throws(() => ov.batchRelate(two, { ...two, ...changes }), TypeError);
  }
});

test("errors carry the library's message", () => {
  const hollow = ov.circle(ORIGIN, -1);
  assertRefused(
    () => ov.relate(wedge, hollow),
    "shape",
    "shape B: the circle's radius is negative",
  );
  assertRefused(() => ov.distance(ov.point(at(NaN, 0)), wedge), "not-finite", /^shape A: corner 0/);
  assertRefused(() => ov.locate(hollow, ORIGIN), "shape", /radius is negative/);
  assertRefused(() => ov.locate(wedge, at(0, Infinity)), "not-finite", /NaN or infinite/);
  assertRefused(() => ov.distance(wedge, ov.point(at(1e80, 0))), "limit", /too large/);
  assertRefused(() => new ov.Polygon(ring(0, 0, 2, 2, 2, 0, 0, 2)), "shape", /crosses itself/);
});

test("a value of the wrong type is never read as a number", () => {
  const shapes = [null, { kind: "blob" }, ov.point([1, 2]), ov.point(at(null, 0))];
  shapes.push(ov.circle(ORIGIN, "1"), ov.box(ORIGIN, 1), ov.polygonAt({}));
  shapes.push(ov.capsule(ORIGIN, 1, 1), ov.capsule(ORIGIN, ORIGIN), ov.roundedBox(ORIGIN, 2, 1));
  shapes.push({ kind: "segment", corners: wedge.corners });
  for (const shape of shapes) assert.throws(() => ov.relate(shape, wedge), TypeError);
  assert.throws(() => new ov.Polygon([0, 0, 1, 0, 0, 1]), /corner must be \{ x, y \}/);
});
