// Round shapes, contact points, sweeps, sliding and the index.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ORIGIN, assertNear, assertRefused, at, ov, ring } from "./library.js";

const [UP, LEFT] = [at(0, 1), at(-1, 0)];
const dot = ov.circle(ORIGIN, 1);
const hollow = ov.circle(ORIGIN, -1);
const square = (x, y) => ov.box(at(x, y), 2, 2);

test("capsules and rounded boxes are exact, and are kept as bodies", () => {
  // Each has an arc of radius 5 about (10, 0), which passes through (13, 4).
  const shapes = [ov.capsule(ORIGIN, at(10, 0), 5), ov.roundedBox(at(5, -1), 12, 20, 5, 90)];
  const world = new ov.World();
  for (const shape of shapes) {
    const places = [4 - 2 ** -50, 4, 4 + 2 ** -50].map((y) => ov.locate(shape, at(13, y)));
    assert.deepEqual(places, ["inside", "boundary", "outside"]);
    assert.deepEqual(world.get(world.add({ shape })).shape, shape);
  }
  assert.equal(ov.relate(shapes[0], ov.roundedBox(at(5, 0), 20, 10, 99)), "equal");
  assertRefused(() => ov.bounds(ov.capsule(ORIGIN, UP, -1)), "shape", /capsule's radius/);
});

test("the shared area", () => {
  assertNear(ov.sharedArea(ov.roundedBox(ORIGIN, 6, 4, 1, 30), ov.circle(ORIGIN, 9)), 20 + Math.PI);
  assertNear(ov.sharedArea(ov.capsule(at(-3, 0), at(1, 0), 1), square(1, 1)), 1 + Math.PI / 4);
  assert.equal(ov.sharedArea(square(0, 0), square(2, 0)), 0);
  assert.equal(ov.sharedArea(ov.point(ORIGIN), dot), 0);
  assertRefused(() => ov.sharedArea(dot, hollow), "shape", /^shape B: /);
});

test("contact points: none, one, and two with the deeper first", () => {
  assert.deepEqual(ov.manifold(square(5, 0), dot).points, []);
  const one = ov.manifold(ov.circle(at(3, 4), 3), ov.circle(ORIGIN, 4));
  assert.equal(one.points.length, 1);
  assertNear(one.normal, at(0.6, 0.8));
  assertNear(one.points, [{ onA: at(1.2, 1.6), onB: at(2.4, 3.2), depth: 2 }]);
  const tilted = ov.triangle(...ring(-2, -0.25, 2, -0.5, 0, 3));
  const two = ov.manifold(tilted, ov.box(at(0, -5), 20, 10));
  assertNear(two.normal, UP);
  assertNear(two.points, [
    { onA: at(2, -0.5), onB: at(2, 0), depth: 0.5 },
    { onA: at(-2, -0.25), onB: at(-2, 0), depth: 0.25 },
  ]);
});

test("a sweep stops at what blocks it, and not at what it slides along", () => {
  const impact = { fraction: 0.25, move: at(4, 0.5), point: at(5, 0.5), normal: LEFT };
  assertNear(ov.sweep(dot, at(16, 2), square(6, 0)), impact);
  assert.equal(ov.sweep(dot, at(3, 0), square(6, 0)), null);
  assert.equal(ov.sweep(square(0, 2), at(9, 0), square(3, 0)), null);
  assertNear(ov.sweep(dot, UP, dot), { fraction: 0, move: ORIGIN, normal: ORIGIN }, 0);
  assertRefused(() => ov.sweep(dot, at(NaN, 0), dot), "not-finite", /NaN/);
  assertRefused(() => ov.sweep(dot, UP, hollow), "shape", /^shape B: /);
  assert.throws(() => ov.sweep(dot, dot, UP), /the move must be \{ x, y \}/);
});

test("a batch of penetrations, and its refusals by pair", () => {
  // Enough to fill vector lanes. Each is 2 wide, and leaves a tall box to the right.
  const xs = Array.from({ length: 21 }, (_, i) => 0.5 + i / 8);
  const kinds = [square, (x) => ov.circle(at(x, 0), 1), (x) => ov.capsule(at(x, 0), at(x, 1), 1)];
  const [a, b] = [xs.map((x, i) => kinds[i % 3](x, 0)), xs.map(() => ov.box(ORIGIN, 2, 20))];
  const ways = xs.map((x) => {
    const depth = Math.max(2 - x, 0);
    return { move: at(depth, 0), direction: at(Math.sign(depth), 0), depth };
  });
  assertNear(ov.batchPenetration(a, b), ways);
  assert.deepEqual(ov.batchPenetration([], []), []);
  assertRefused(() => ov.batchPenetration(a, [dot]), "argument", "A has 21 shapes but B has 1");
  assertRefused(() => ov.batchPenetration([dot, dot], [dot, hollow]), "shape", /B of pair 1: /);
  assert.throws(() => ov.batchPenetration([dot, {}], [dot, dot]), /TypeError: shape A of pair 1: /);
  assert.throws(() => ov.batchPenetration([dot], dot), /B must be an array/);
});

test("the index finds pairs and answers queries, with or without those that touch", () => {
  const [index, other] = [new ov.ShapeIndex(), new ov.ShapeIndex()];
  const pairs = (options) => index.pairs(options).map(({ a, b }) => `${a}${b}`);
  const interiors = { meeting: "interiors" };
  assert.deepEqual([index.pairs(), index.query(dot)], [[], []]);
  index.set([square(0, 0), square(2, 0), ov.capsule(at(3, 0), at(9, 0), 1), square(0, 9)]);
  other.set([ov.point(at(50, 0)), ov.segment(at(0, 1), at(0, 9))]);
  assert.deepEqual(pairs().sort(), ["01", "12"]);
  assert.deepEqual(pairs(interiors), ["12"]);
  assert.deepEqual(pairs({ other }).sort(), ["01", "31"]);
  assert.deepEqual(pairs({ other, ...interiors }), ["31"]);
  assert.deepEqual(index.query(dot).sort(), [0, 1]);
  assert.deepEqual(index.query(dot, interiors), [0]);
  assert.deepEqual(index.query(ov.circle(ORIGIN, 99)).sort(), [0, 1, 2, 3]);

  assert.throws(() => index.pairs(other), /as \{ other \}/);
  assert.throws(() => index.pairs({ other: [] }), /other must be a ShapeIndex/);
  assert.throws(() => index.query(dot, { meeting: true }), /one of any-point, interiors/);
  assertRefused(() => index.query(hollow), "shape", /radius is negative/);
  for (const bad of [hollow, undefined]) {
    index.set([dot]);
    assert.throws(() => index.set([dot, bad]), { message: /^shape 1: / });
    assert.deepEqual(index.query(dot), []);
  }
});

/** A round body at (0, 0), with a square to its right and a farther one on another layer. */
function row() {
  const world = new ov.World();
  const self = world.add({ shape: dot });
  const near = world.add({ shape: square(0, 0), position: at(6, 0) });
  const far = world.add({ shape: square(0, 0), position: at(10, 0), layer: 1 << 31 });
  return { world, self, near, far };
}

test("the nearest body", () => {
  const { world, self, near, far } = row();
  assert.equal(world.nearest(dot).body, self);
  const found = world.nearest(dot, { ignored: self });
  assert.equal(found.body, near);
  assertNear(found, { length: 4, onA: at(1, 0), onB: at(5, 0) });
  assert.equal(world.nearest(dot, { mask: 1 << 31 }).body, far);
  assert.equal(world.nearest(dot, { ignored: self, maxDistance: 3.5 }), null);
  assertRefused(() => world.nearest(dot, { maxDistance: -1 }), "argument", /maxDistance must/);
  assertRefused(() => world.nearest(dot, { ignored: {} }), "stale", /not of this world/);
  assertRefused(() => world.nearest(hollow), "shape", /radius is negative/);
  assert.throws(() => world.nearest(dot, { ignore: self }), /"ignore" is not one of/);
});

test("a sweep through the world", () => {
  const { world, self, near, far } = row();
  const impact = world.sweep(dot, at(16, 0), { ignored: self });
  assert.equal(impact.body, near);
  assertNear(impact, { fraction: 0.25, move: at(4, 0), point: at(5, 0), normal: LEFT });
  assert.equal(world.sweep(dot, at(16, 0), { mask: 1 << 31 }).body, far);
  assert.equal(world.sweep(dot, at(0, 16), { ignored: self }), null);
  assertRefused(() => world.sweep(hollow, UP), "shape", /radius is negative/);
});

// The searches have vector code that only this build compiles.
test("searches of a crowd agree with asking each shape in turn", () => {
  let seed = 1;
  const random = (most) => ((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * most;
  const place = () => at(random(60), random(60));
  const kinds = [
    (where) => ov.box(where, 1 + random(3), 1 + random(3), random(90)),
    (where) => ov.circle(where, 1 + random(1)),
    (where) => ov.roundedBox(where, 4, 2, random(1), random(90)),
    (where) => ov.capsule(where, at(where.x + 2, where.y + random(2)), 0.5),
  ];
  const shapes = Array.from({ length: 100 }, (_, i) => kinds[i % 4](place()));
  const [world, index] = [new ov.World(), new ov.ShapeIndex()];
  shapes.forEach((shape, i) => world.add({ shape }, i));
  index.set(shapes);
  const least = (measure) => Math.min(...shapes.map((shape) => measure(shape) ?? 999));
  const sorted = (places) => places.sort((a, b) => a - b);
  for (let i = 0; i < 40; i++) {
    const from = place();
    const [probe, way] = [kinds[i % 4](from), at(20 * (i % 3) - 20, 9 * (i % 5) - 17)];
    const hit = least((shape) => ov.castRay(shape, from, way)?.distance);
    assertNear(world.cast(from, way)?.distance ?? 999, hit);
    const gap = least((shape) => ov.distance(probe, shape).length);
    assertNear(world.nearest(probe).length, gap);
    const fraction = least((shape) => ov.sweep(probe, way, shape)?.fraction);
    assertNear(world.sweep(probe, way)?.fraction ?? 999, fraction);
    const met = [...shapes.keys()].filter((k) => ov.intersects(probe, shapes[k]));
    assert.deepEqual(sorted(index.query(probe)), met);
    assert.deepEqual(sorted(world.query(probe).map(({ user }) => user)), met);
  }
});

test("two bodies' contact points and shared area are taken where they are", () => {
  const { world, self, near, far } = row();
  world.move(far, at(7.5, 1));
  assertNear(world.sharedArea(near, far), 0.5);
  world.move(self, at(4.25, 0));
  const contact = { onA: at(5.25, 0), onB: at(5, 0), depth: 0.25 };
  assertNear(world.manifold(self, near), { normal: LEFT, points: [contact] });
});

test("a body slides over the seams of a floor, and stops at a thin wall", () => {
  const world = new ov.World();
  for (let x = 0; x < 20; x += 2) world.add({ shape: square(x, -1), pinned: true }, "floor");
  const [wall] = world.addWalls(ring(15, 0, 15, 9), {}, "wall");
  const hero = world.add({ shape: square(0, 0), position: at(0, 2) });
  const { position, touches } = world.slide(hero, at(1000, -500));
  assertNear([position, world.position(hero)], [at(14, 1), at(14, 1)]);
  assert.deepEqual([touches[0].body.user, touches[1].body], ["floor", wall]);
  assertNear(touches, [
    { point: { y: 0 }, normal: UP },
    { point: { x: 15 }, normal: LEFT },
  ]);
  assert.deepEqual(world.slide(hero, UP).touches, []);
  assertRefused(() => world.slide(wall, UP), "shape", /no area cannot slide/);
  assertRefused(() => world.slide(hero, at(0, NaN)), "not-finite", /NaN/);
});
