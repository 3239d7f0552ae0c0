// Holds the world, away from the page, which so stays alive through a solve of 10,000 bodies.
import { World, init } from "./bindings/js/index.js";
import { withShape } from "./figures.js";

/** @import { Body, PushOptions, Vec2 } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */

/** @typedef {"step" | "solve" | "follow"} Mode */
/** @typedef {{ figure: Figure, pinned: boolean, position: Vec2 }} Edit */
/** @typedef {Body<{ id: number, home: Vec2 | undefined }>} Tracked */
/** @typedef {World<Tracked["user"]>} TrackedWorld */

/**
 * @typedef {object} Request
 * @property {Mode} mode
 * @property {PushOptions} options
 * @property {Map<number, Edit | null>} edits by id; null removes
 * @property {Uint32Array} ids all bodies, in the order of `homes` and of the reply's positions
 * @property {Float64Array} homes
 */

/** @typedef {ReturnType<typeof advance>} Reply */

const loading = init().then(() => /** @type {TrackedWorld} */ (new World()));
/** @type {Map<number, Tracked>} */
const bodies = new Map();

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
    else bodies.set(id, world.add({ shape, ...settings }, { id, home: undefined }));
  });
  if (body) body.user.home = undefined;
}

/**
 * What a moving home does to its body. Step has no homes, so there it carries the body along.
 * @param {TrackedWorld} world @param {Mode} mode @param {Tracked} body @param {Vec2} home
 */
function animate(world, mode, body, home) {
  const last = body.user.home ?? home;
  body.user.home = home;
  if (mode === "follow") world.setHome(body, home);
  else if (mode === "solve") world.move(body, home);
  else if (home.x !== last.x || home.y !== last.y) {
    const { x, y } = world.position(body);
    world.move(body, { x: x + home.x - last.x, y: y + home.y - last.y });
  }
}

/** @param {TrackedWorld} world @param {Request} request */
function advance(world, { mode, options, edits, ids, homes }) {
  const started = performance.now();
  for (const [id, edit] of edits) apply(world, id, edit);
  const listed = Array.from(ids, (id) => /** @type {Tracked} */ (bodies.get(id)));
  listed.forEach((body, i) => animate(world, mode, body, { x: homes[2 * i], y: homes[2 * i + 1] }));
  const prepared = performance.now();
  const { unplaced, settled } = world[mode](options);
  const pushed = performance.now();
  const contacts = world.update().filter(({ phase }) => phase !== "end");
  const updated = performance.now();
  return {
    positions: world.positions(listed),
    overlapping: new Set(contacts.flatMap(({ a, b }) => [a.user.id, b.user.id])),
    unplaced: new Set(unplaced.map(({ user }) => user.id)),
    pairs: contacts.length,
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
