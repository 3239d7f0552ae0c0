// Holds the world, away from the page, which so stays alive through a solve of 10,000 bodies.
import { World, init } from "./bindings/js/index.js";
import { withShape } from "./figures.js";

/** @import { Body, PushOptions, Vec2 } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */

/** @typedef {"step" | "solve" | "follow"} Mode */
/** @typedef {{ figure: Figure, pinned: boolean, position: Vec2 }} Edit */
/** @typedef {Body<{ id: number, home?: Vec2, pinned: boolean, weight?: number }>} Tracked */
/** @typedef {World<Tracked["user"]>} TrackedWorld */

/**
 * @typedef {object} Request
 * @property {Mode} mode
 * @property {PushOptions} options
 * @property {Map<number, Edit | null>} edits by id; null removes
 * @property {Uint32Array} ids all bodies, in the order of `homes` and of the reply's positions
 * @property {Float64Array} homes
 * @property {Map<number, number>} weights by id, where they are not 1
 * @property {number} reach of every body
 * @property {Vec2[] | undefined} fence the corners of the walls, which are always the same
 * @property {boolean} showsTargets
 * @property {boolean} hides those with no room, which then overlap nothing
 */

/** @typedef {ReturnType<typeof advance>} Reply */

const loading = init().then(() => /** @type {TrackedWorld} */ (new World()));
/** @type {Map<number, Tracked>} */
const bodies = new Map();
/** @type {Tracked[]} */
let walls = [];
let reach = Infinity;

/** @param {TrackedWorld} world @param {Request} request */
function configure(world, request) {
  if (request.reach !== reach) {
    reach = request.reach;
    for (const body of bodies.values()) world.set(body, { reach });
  }
  if (!request.fence) for (const wall of walls.splice(0)) world.remove(wall);
  else if (!walls.length) walls = world.addWalls(request.fence, {}, { id: -1, pinned: true });
}

/** @param {TrackedWorld} world @param {number} id @param {Edit | null} edit */
function apply(world, id, edit) {
  const body = bodies.get(id);
  if (!edit) {
    if (body) world.remove(body);
    bodies.delete(id);
    return;
  }
  const { figure, ...settings } = edit;
  withShape(figure, (shape) => {
    if (body) world.set(body, { shape, ...settings });
    else bodies.set(id, world.add({ shape, reach, ...settings }, { id, pinned: edit.pinned }));
  });
  if (body) Object.assign(body.user, { home: undefined, pinned: edit.pinned });
}

/** @param {TrackedWorld} world @param {Tracked} body @param {number | undefined} weight */
function weigh(world, body, weight) {
  if (weight !== body.user.weight) world.set(body, { weight: weight ?? 1 });
  body.user.weight = weight;
}

/**
 * Only follow has homes. For solve a body is put at its own, and for step it is carried along.
 * @param {TrackedWorld} world @param {Mode} mode @param {Tracked} body @param {Vec2} home
 */
function animate(world, mode, body, home) {
  const last = body.user.home ?? home;
  body.user.home = home;
  if (mode === "solve") world.move(body, home);
  else if (mode === "step" && (home.x !== last.x || home.y !== last.y)) {
    const { x, y } = world.position(body);
    world.move(body, { x: x + home.x - last.x, y: y + home.y - last.y });
  }
}

/** @param {TrackedWorld} world @param {Request} request */
function advance(world, request) {
  const { mode, options, edits, ids, homes, weights, showsTargets } = request;
  const started = performance.now();
  configure(world, request);
  for (const [id, edit] of edits) apply(world, id, edit);
  const listed = Array.from(ids, (id) => /** @type {Tracked} */ (bodies.get(id)));
  for (const body of listed) weigh(world, body, weights.get(body.user.id));
  listed.forEach((body, i) => animate(world, mode, body, { x: homes[2 * i], y: homes[2 * i + 1] }));
  if (mode === "follow") world.setHomes(listed, homes);
  const prepared = performance.now();
  const { unplaced, settled } = world[mode](options);
  const pushed = performance.now();
  const hidden = new Set(request.hides ? unplaced : []);
  const contacts = world
    .update()
    .filter(({ a, b, phase }) => phase !== "end" && !hidden.has(a) && !hidden.has(b));
  const updated = performance.now();
  return {
    positions: world.positions(listed),
    targets: showsTargets ? listed.map((body) => world.target(body)) : undefined,
    overlapping: new Set(contacts.flatMap(({ a, b }) => [a.user.id, b.user.id])),
    unplaced: new Set(unplaced.map(({ user }) => user.id)),
    pairs: contacts.length,
    pinnedPairs: contacts
      .filter(({ a, b }) => a.user.pinned && b.user.pinned)
      .map(({ a, b }) => [a.user.id, b.user.id]),
    settled,
    times: {
      pushing: pushed - prepared,
      contacts: updated - pushed,
      updating: prepared - started + performance.now() - updated,
    },
  };
}

onmessage = ({ data }) =>
  loading.then((world) => postMessage(advance(world, data))).catch(reportError);
