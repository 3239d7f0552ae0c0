import assert from "node:assert/strict";
import { test } from "node:test";
import { ORIGIN, assertNear, assertRefused, at, ov, ring } from "./library.js";

const card = ov.box(ORIGIN, 8, 2);

/** Two cards, the upper one 1 deep in the lower. */
function twoCards(lowerSettings) {
  const world = new ov.World();
  const lower = world.add({ shape: card, ...lowerSettings }, "lower");
  const upper = world.add({ shape: card, position: at(0, 1) }, "upper");
  return { world, lower, upper };
}

test("settings start from the library's defaults, and each one is kept", () => {
  const { world, lower } = twoCards();
  const defaults = { shape: card, position: ORIGIN, degrees: 0, scale: at(1, 1), weight: 1 };
  Object.assign(defaults, { pace: 1, layer: 1, mask: 2 ** 32 - 1, pinned: false, sensor: false });
  defaults.reach = Infinity;
  const changes = { shape: ov.circle(at(1, 2), 3), position: at(4, 5), degrees: 6, weight: 9 };
  Object.assign(changes, { scale: at(7, 8), pace: 10, layer: 11, mask: 12, reach: 13 });
  const expected = { ...defaults };
  assert.deepEqual(world.get(lower), expected);
  for (const [name, value] of Object.entries({ ...changes, pinned: true, sensor: true })) {
    world.set(lower, { [name]: value });
    assert.deepEqual(world.get(lower), Object.assign(expected, { [name]: value }));
  }
});

test("solve shares the move by weight, and keeps the gap, axes and bounds", () => {
  const solved = (settings, options) => {
    const { world, lower, upper } = twoCards(settings);
    assert.equal(world.solve(options).settled, true);
    return world.positions([lower, upper]);
  };
  assertNear(solved({ weight: 3 }), [0, -0.25, 0, 1.75], 0.05);
  assertNear(solved({ pinned: true }, { gap: 0.5 }), [0, 0, 0, 2.5], 0.05);
  assertNear(solved({ position: at(-1, 0) }, { axes: "x" }), [-4.5, 0, 3.5, 1], 0.05);
  const bounds = { low: at(-Infinity, -1), high: at(50, 60) };
  assertNear(solved({}, { bounds }), [0, 0, 0, 2], 0.05);
  for (const settings of [{ sensor: true }, { mask: 2 }, { layer: 0 }]) {
    assertNear(solved(settings), [0, 0, 0, 1], 0);
  }
});

test("a signed axis pushes only that way", () => {
  // The cards are 8 by 2, and the free one starts at (0, 1).
  const ends = { "+x": at(8, 1), "-x": at(-8, 1), "+y": at(0, 2), "-y": at(0, -2) };
  for (const [axes, end] of Object.entries(ends)) {
    const { world, upper } = twoCards({ pinned: true });
    world.solve({ axes });
    assertNear(world.position(upper), end, 0.05);
  }
});

test("keepOrder keeps a light card under a heavy one", () => {
  const { world, lower, upper } = twoCards();
  world.set(upper, { weight: 100 });
  world.solve({ axes: "+y", keepOrder: true });
  assertNear(world.positions([lower, upper]), [0, 0, 0, 2], 0.05);
});

test("a body with no room in reach is unplaced", () => {
  const { world, upper } = twoCards({ pinned: true });
  world.set(upper, { reach: 0.5 });
  assert.deepEqual(world.solve().unplaced, [upper]);
});

test("with ride, maxStep does not hold a body back from its home", () => {
  const { world, lower, upper } = twoCards();
  world.remove(upper);
  world.follow({ ride: true });
  world.setHome(lower, at(500, 0));
  world.follow({ ride: true });
  assertNear(world.position(lower), at(500, 0));
});

test("a polyline gives a wall for each side, or none", () => {
  const world = new ov.World();
  assertRefused(() => world.addWalls(ring(4, -9, 4, 9, NaN, 0)), "not-finite", /./);
  assertRefused(() => world.addWalls([ORIGIN, ORIGIN]), "shape", /two different points/);
  assert.throws(() => world.addWalls([ORIGIN, [1, 2]]), /point 1 must be/);
  assert.throws(() => world.addWalls(ring(4, -9, 4, 9), { pinned: false }), /not one of/);
  const walls = world.addWalls(ring(-3, -50, -3, 50, -3, 50, 40, 50), { layer: 2 }, "fence");
  assert.deepEqual(walls, [{ user: "fence" }, { user: "fence" }]);
  const { shape, pinned, layer } = world.get(walls[1]);
  assert.deepEqual([shape, pinned, layer], [ov.segment(at(-3, 50), at(40, 50)), true, 2]);
  const body = world.add({ shape: card });
  world.solve();
  assertNear(world.position(body), at(1, 0), 0.05);
});

test("the lighter body is unplaced when there is room for one", () => {
  const { world, upper } = twoCards({ weight: 2 });
  const { unplaced } = world.solve({ bounds: { low: at(-5, -1.5), high: at(5, 1.5) } });
  assert.equal(unplaced.length, 1);
  assert.equal(unplaced[0], upper);
});

test("step and follow keep to maxStep and pace, and follow goes home", () => {
  const { world, lower, upper } = twoCards({ pinned: true });
  assert.deepEqual(world.step({ maxStep: 0.25 }), { unplaced: [], movedCount: 1, settled: false });
  assertNear(world.position(upper), at(0, 1.25));
  world.move(upper, at(20, 0));
  world.set(upper, { pace: 2 });
  world.setHome(upper, at(30, 0));
  world.follow({ maxStep: 3 });
  assertNear(world.position(upper), at(26, 0));
  world.follow({ maxStep: 3 });
  const into = new Float64Array(4);
  assert.equal(world.positions([upper, lower], into), into);
  assertNear(into, [30, 0, 0, 0]);
});

test("homes are set in bulk, all or none, and a target is ahead of its body", () => {
  const { world, lower, upper } = twoCards();
  const both = [upper, lower];
  world.move(upper, at(20, 0));
  world.setHomes(both, Float32Array.of(20, 60, 0, 50, NaN));
  assertRefused(() => world.setHomes(both, Float64Array.of(9, 9, NaN, 0)), "not-finite", /NaN/);
  assertRefused(() => world.setHomes([upper, {}], new Float64Array(4)), "stale", /removed/);
  assertRefused(() => world.setHomes(both, new Float64Array(3)), "argument", /need 4/);
  assert.throws(() => world.setHomes(both, [ORIGIN, ORIGIN]), /must be a Float64Array/);
  assert.throws(() => world.setHomes(upper, new Float64Array(2)), /must be an array/);
  world.setHomes([], new Float64Array());
  world.follow({ maxStep: 2 });
  assert.deepEqual(world.target(upper), at(20, 60));
  assertNear(world.positions(both), [20, 2, 0, 2]);
});

test("contacts begin, stay and end, even with a removed body", () => {
  const { world, lower, upper } = twoCards();
  world.add({ shape: card, position: at(0, 2.5) }, "top");
  const told = () => world.update().map(({ a, b, phase }) => `${[a.user, b.user].sort()} ${phase}`);
  assert.deepEqual(told().sort(), ["lower,upper begin", "top,upper begin"]);
  const contact = world.update().find(({ a, b }) => a === lower || b === lower);
  assert.equal(contact.phase, "stay");
  assertNear(contact, { depth: 1, normal: at(0, contact.a === upper ? 1 : -1) });
  world.remove(lower);
  world.add({ shape: card, position: at(99, 0) }, "in the same slot");
  assert.deepEqual(told().sort(), ["lower,upper end", "top,upper stay"]);
  assert.deepEqual(told(), ["top,upper stay"]);
});

test("queries and casts", () => {
  const { world, lower, upper } = twoCards({ layer: 1 << 31, scale: at(2, 1), degrees: 90 });
  const found = (where, options) => world.query(ov.point(where), options).map(({ user }) => user);
  assert.deepEqual(found(at(0, 7.5)), ["lower"]);
  assert.deepEqual(found(ORIGIN).sort(), ["lower", "upper"]);
  assert.deepEqual(found(ORIGIN, { mask: 1 }), ["upper"]);
  const down = (options) => world.cast(at(0, 10), at(0, -3), options);
  assert.equal(down().body, lower);
  assertNear(down(), { distance: 2, point: at(0, 8), normal: at(0, 1) });
  assert.equal(down({ mask: 1 }).body, upper);
  assert.equal(down({ maxDistance: 1.5 }), null);
});

test("a refused call says why, and changes nothing", () => {
  const { world, lower, upper } = twoCards();
  const before = world.get(lower);
  assertRefused(() => world.add({ shape: ov.point(ORIGIN) }), "shape", /has no area/);
  assertRefused(() => world.set(lower, { degrees: 5, weight: 0 }), "argument", /weight must be/);
  assertRefused(() => world.move(lower, at(NaN, 0)), "not-finite", /NaN/);
  assertRefused(() => world.step({ gap: -1 }), "argument", /gap must be/);
  assertRefused(() => world.step({ effort: 0 }), "argument", /effort must be/);
  assertRefused(() => world.set(lower, { reach: -1 }), "argument", /reach must be/);
  assertRefused(() => world.query(ov.circle(ORIGIN, -1)), "shape", /radius is negative/);
  assertRefused(() => world.positions([lower, upper], new Float64Array(3)), "argument", /need 4/);
  assert.throws(() => world.step({ max_step: 1 }), /"max_step" is not one of .*maxStep/);
  assert.throws(() => world.step(1 / 60), /expected an object/);
  assert.throws(() => world.solve({ axes: "z" }), /axes must be one of both, x, y/);
  assert.throws(() => world.add({}), /must have a shape/);
  for (const changes of [{ layer: 1.5 }, { mask: 2 ** 32 }, { pinned: "no" }, { weight: null }]) {
    assert.throws(() => world.set(lower, changes), TypeError);
  }
  assert.deepEqual(world.get(lower), before);
});
