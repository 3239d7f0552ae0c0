import { Overlap2dError, check, checkKeys, checkWithMessage, memory, native } from "./core.js";
import { numberIn, readArray, readBool, readNumber, readUint32, readVec2, slot } from "./core.js";
import { withBlocks, writeUint32, writeVec2 } from "./core.js";
import { readDistance, readHit, readImpact, readManifold } from "./measures.js";
import { BODY_SETTINGS_SIZE, bitsIn, readBodySettings } from "./settings.js";
import { writeBodySettings, writePushOptions } from "./settings.js";
import { checkShapeCall, holdOutline, segment, writeShape } from "./shapes.js";

/** @import { Vec2 } from "./core.js" */
/** @import { Hit, Impact } from "./measures.js" */
/** @import { Outline } from "./polygon.js" */
/** @import { BodySettings, PushOptions } from "./settings.js" */
/** @import { Shape } from "./shapes.js" */

/**
 * Stands for a body in calls to its world, which always gives back this same object.
 * @template User @typedef {{ user: User }} Body
 */

/**
 * Two bodies whose interiors meet, or met at the last update. The normal is A's way out. At the
 * end it and the depth are zero, and either body may have been removed.
 * @template User
 * @typedef {{ a: Body<User>, b: Body<User>, phase: "begin" | "stay" | "end", normal: Vec2,
 *   depth: number }} Contact
 */

/**
 * `unplaced` bodies have no room. `settled` says that all others are clear of each other, and will
 * stay still until something is changed.
 * @template User
 * @typedef {{ unplaced: Body<User>[], movedCount: number, settled: boolean }} PushResult
 */

/**
 * What a sliding body ran into. The normal is a unit vector out of that body.
 * @template User @typedef {{ body: Body<User>, point: Vec2, normal: Vec2 }} Touch
 */

const PHASES = /** @type {const} */ (["begin", "stay", "end"]);
const CONTACT_SIZE = 64;
const TOUCH_SIZE = 40;
const ALL_LAYERS = 0xffffffff;

/** @param {number} at */
function readHandle(at) {
  return memory().getBigUint64(at, true);
}

/** @param {{ mask?: number }} options */
function maskIn({ mask }) {
  return bitsIn(mask ?? ALL_LAYERS, "mask");
}

/** @param {{ maxDistance?: number }} options */
function maxDistanceIn({ maxDistance }) {
  const most = numberIn(maxDistance ?? Infinity, "maxDistance");
  if (!(most >= 0)) throw new Overlap2dError("argument", "maxDistance must be 0 or more");
  return most;
}

/**
 * Bodies that collide and push each other apart, with no clock.
 * @template [User=unknown] what each body carries for the program
 */
export class World {
  #address;
  /** @type {Map<Body<User>, { handle: bigint, outline: Outline | undefined }>} */
  #records = new Map();
  /** @type {Map<bigint, Body<User>>} */
  #bodies = new Map();
  /** Those of the last contacts, which may be removed before their ends are told. */
  #inContact = new Map(this.#bodies);

  constructor() {
    check(native().ov2_world_create(0, slot.answer));
    this.#address = readUint32(slot.answer);
  }

  get #world() {
    if (!this.#address) throw new Overlap2dError("stale", "the world has been disposed of");
    return this.#address;
  }

  /** @param {Body<User>} body */
  #recordOf(body) {
    const record = this.#records.get(body);
    if (record) return record;
    throw new Overlap2dError("stale", "the body has been removed, or is not of this world");
  }

  /** @param {number} at the address of a handle */
  #readBody = (at) => {
    const handle = readHandle(at);
    return /** @type {Body<User>} */ (this.#bodies.get(handle) ?? this.#inContact.get(handle));
  };

  /** Copies a body's settings to `slot.a`. @param {Body<User>} body */
  #loadSettings(body) {
    const [world, record] = [this.#world, this.#recordOf(body)];
    writeUint32(slot.a, BODY_SETTINGS_SIZE);
    check(native().ov2_body_get(world, record.handle, slot.a));
    return record;
  }

  /**
   * Lends a task the addresses of the world and the bodies' handles, and room for a point each.
   * @param {readonly Body<User>[]} bodies
   * @param {(world: number, handles: number, points: Float64Array) => void} task must not allocate
   */
  #withMany(bodies, task) {
    if (!Array.isArray(bodies)) throw new TypeError("the bodies must be an array");
    const [world, count] = [this.#world, bodies.length];
    withBlocks((allocate) => {
      const [handles, points] = [allocate(8 * count), allocate(16 * count)];
      const view = memory();
      for (let i = 0; i < count; i++) {
        view.setBigUint64(handles + 8 * i, this.#recordOf(bodies[i]).handle, true);
      }
      task(world, handles, new Float64Array(view.buffer, points, 2 * count));
    });
  }

  /**
   * The body's home is its position.
   * @param {BodySettings} settings @param {User} [user] @returns {Body<User>}
   */
  add(settings, user) {
    if (!settings?.shape) throw new TypeError("a body's settings must have a shape");
    native().ov2_body_defaults(slot.a, BODY_SETTINGS_SIZE);
    writeBodySettings(slot.a, settings);
    checkWithMessage(native().ov2_body_add(this.#world, slot.a, slot.answer, slot.error));
    const body = { user: /** @type {User} */ (user) };
    const handle = readHandle(slot.answer);
    this.#records.set(body, { handle, outline: holdOutline(settings.shape) });
    this.#bodies.set(handle, body);
    return body;
  }

  /**
   * Adds a pinned segment from each point to the next, unless they are the same. To close a ring,
   * end with its first point.
   * @param {readonly Vec2[]} points @param {{ layer?: number, mask?: number }} [options]
   * @param {User} [user] for each of them
   */
  addWalls(points, options = {}, user) {
    if (!Array.isArray(points)) throw new TypeError("the points must be an array");
    checkKeys(options, ["layer", "mask"]);
    points.forEach((point, i) => writeVec2(slot.a, point, `point ${i}`));
    /** @type {Body<User>[]} */
    const walls = [];
    try {
      for (let i = 1; i < points.length; i++) {
        const [from, to] = [points[i - 1], points[i]];
        if (from.x === to.x && from.y === to.y) continue;
        walls.push(this.add({ ...options, shape: segment(from, to), pinned: true }, user));
      }
    } catch (refusal) {
      for (const wall of walls) this.remove(wall);
      throw refusal;
    }
    if (!walls.length) throw new Overlap2dError("shape", "walls need two different points");
    return walls;
  }

  /** @param {Body<User>} body */
  remove(body) {
    const [world, { handle, outline }] = [this.#world, this.#recordOf(body)];
    check(native().ov2_body_remove(world, handle));
    outline?.release();
    this.#records.delete(body);
    this.#bodies.delete(handle);
  }

  /** A copy of all its settings. @param {Body<User>} body */
  get(body) {
    return readBodySettings(slot.a, this.#loadSettings(body).outline?.polygon);
  }

  /**
   * Changes the settings that are given. Another position is as `move`.
   * @param {Body<User>} body @param {Partial<BodySettings>} changes
   */
  set(body, changes) {
    const record = this.#loadSettings(body);
    writeBodySettings(slot.a, changes);
    checkWithMessage(native().ov2_body_set(this.#world, record.handle, slot.a, slot.error));
    if (!changes.shape) return;
    const outline = holdOutline(changes.shape);
    record.outline?.release();
    record.outline = outline;
  }

  /** @param {Body<User>} body */
  position(body) {
    check(native().ov2_body_position(this.#world, this.#recordOf(body).handle, slot.answer));
    return readVec2(slot.answer);
  }

  /**
   * The x and y of each body in turn.
   * @param {readonly Body<User>[]} bodies @param {Float64Array} [into] an array to use again
   * @returns {Float64Array}
   */
  positions(bodies, into = new Float64Array(2 * bodies.length)) {
    if (!(into.length >= 2 * bodies.length)) {
      throw new Overlap2dError("argument", `the positions need ${2 * bodies.length} numbers`);
    }
    this.#withMany(bodies, (world, handles, points) => {
      check(native().ov2_world_positions(world, handles, points.byteOffset, bodies.length));
      for (let i = 0; i < points.length; i++) into[i] = points[i];
    });
    return into;
  }

  /** Where the last push is taking it, or else its position. @param {Body<User>} body */
  target(body) {
    check(native().ov2_body_target(this.#world, this.#recordOf(body).handle, slot.answer));
    return readVec2(slot.answer);
  }

  /** Puts it there at once, and makes that its home. @param {Body<User>} body @param {Vec2} to */
  move(body, to) {
    writeVec2(slot.a, to, "the position");
    check(native().ov2_body_move(this.#world, this.#recordOf(body).handle, slot.a));
  }

  /** Where `follow` tries to keep it. @param {Body<User>} body @param {Vec2} home */
  setHome(body, home) {
    writeVec2(slot.a, home, "the home");
    check(native().ov2_body_set_home(this.#world, this.#recordOf(body).handle, slot.a));
  }

  /**
   * @param {readonly Body<User>[]} bodies
   * @param {Float64Array | Float32Array} homes the x and y of each in turn
   */
  setHomes(bodies, homes) {
    if (!(homes instanceof Float64Array || homes instanceof Float32Array)) {
      throw new TypeError("the homes must be a Float64Array or a Float32Array");
    }
    if (homes.length < 2 * bodies.length) {
      throw new Overlap2dError("argument", `the homes need ${2 * bodies.length} numbers`);
    }
    this.#withMany(bodies, (world, handles, points) => {
      points.set(homes.subarray(0, points.length));
      check(native().ov2_world_set_homes(world, handles, points.byteOffset, bodies.length));
    });
  }

  /**
   * Finds the contacts, and compares them with the last update's. It moves nothing.
   * @returns {Contact<User>[]}
   */
  update() {
    check(native().ov2_world_update(this.#world, slot.answer, slot.extra));
    const inContact = new Map();
    const [first, count] = [readUint32(slot.answer), readUint32(slot.extra)];
    const contacts = readArray(first, count, CONTACT_SIZE, (at) => {
      const [a, b] = [this.#readBody(at), this.#readBody(at + 8)];
      inContact.set(readHandle(at), a).set(readHandle(at + 8), b);
      const phase = PHASES[readUint32(at + 56)];
      return { a, b, phase, normal: readVec2(at + 32), depth: readNumber(at + 48) };
    });
    this.#inContact = inContact;
    return contacts;
  }

  /**
   * The bodies that have a point in common with a shape, and a layer in the mask.
   * @param {Shape} shape @param {{ mask?: number }} [options]
   */
  query(shape, options = {}) {
    checkKeys(options, ["mask"]);
    const mask = maskIn(options);
    writeShape(slot.a, shape);
    checkShapeCall(native().ov2_world_query(this.#world, slot.a, mask, slot.answer, slot.extra));
    return readArray(readUint32(slot.answer), readUint32(slot.extra), 8, this.#readBody);
  }

  /**
   * The first body on a ray.
   * @param {Vec2} from @param {Vec2} direction
   * @param {{ maxDistance?: number, mask?: number }} [options]
   * @returns {(Hit & { body: Body<User> }) | null}
   */
  cast(from, direction, options = {}) {
    checkKeys(options, ["maxDistance", "mask"]);
    const ray = [writeVec2(slot.a, from, "from"), writeVec2(slot.b, direction, "the direction")];
    const [reach, mask] = [maxDistanceIn(options), maskIn(options)];
    check(native().ov2_world_cast(this.#world, ...ray, reach, mask, slot.extra, slot.answer));
    const hit = readHit(slot.answer);
    return hit && { ...hit, body: this.#readBody(slot.extra) };
  }

  /**
   * The mask, and the handle to pass over.
   * @param {{ mask?: number, ignored?: Body<User> }} options
   */
  #filterOf(options) {
    const { ignored } = options;
    return [maskIn(options), ignored === undefined ? 0n : this.#recordOf(ignored).handle];
  }

  /**
   * The nearest body to a shape, and what `distance` gives from the shape to it.
   * @param {Shape} shape
   * @param {{ maxDistance?: number, mask?: number, ignored?: Body<User> }} [options]
   * @returns {{ body: Body<User>, length: number, onA: Vec2, onB: Vec2 } | null}
   */
  nearest(shape, options = {}) {
    checkKeys(options, ["maxDistance", "mask", "ignored"]);
    const question = [this.#world, writeShape(slot.a, shape), maxDistanceIn(options)];
    const filter = this.#filterOf(options);
    checkShapeCall(native().ov2_world_nearest(...question, ...filter, slot.extra, slot.answer));
    if (readHandle(slot.extra) === 0n) return null;
    return { ...readDistance(slot.answer), body: this.#readBody(slot.extra) };
  }

  /**
   * The first body that blocks a shape's move. Nothing moves.
   * @param {Shape} shape @param {Vec2} move
   * @param {{ mask?: number, ignored?: Body<User> }} [options]
   * @returns {(Impact & { body: Body<User> }) | null}
   */
  sweep(shape, move, options = {}) {
    checkKeys(options, ["mask", "ignored"]);
    const question = [this.#world, writeShape(slot.a, shape), writeVec2(slot.b, move, "the move")];
    const filter = this.#filterOf(options);
    checkShapeCall(native().ov2_world_sweep(...question, ...filter, slot.extra, slot.answer));
    const impact = readImpact(slot.answer);
    return impact && { ...impact, body: this.#readBody(slot.extra) };
  }

  /**
   * Moves a body that has area, sliding along those that it meets, sensors aside. Gives where it
   * ends, which is its new home, and what it ran into, in order.
   * @param {Body<User>} body @param {Vec2} move
   * @returns {{ position: Vec2, touches: Touch<User>[] }}
   */
  slide(body, move) {
    const [world, { handle }] = [this.#world, this.#recordOf(body)];
    writeVec2(slot.a, move, "the move");
    const status = native().ov2_body_slide(world, handle, slot.a, slot.answer, slot.extra);
    check(status, { shape: "a body with no area cannot slide" });
    const touches = readArray(
      readUint32(slot.answer),
      readUint32(slot.extra),
      TOUCH_SIZE,
      (at) => ({
        body: this.#readBody(at),
        point: readVec2(at + 8),
        normal: readVec2(at + 24),
      }),
    );
    return { position: this.position(body), touches };
  }

  /**
   * Returns the answer's address.
   * @param {(...values: (number | bigint)[]) => number} call
   * @param {Body<User>} a @param {Body<User>} b
   */
  #askOfPair(call, a, b) {
    check(call(this.#world, this.#recordOf(a).handle, this.#recordOf(b).handle, slot.answer));
    return slot.answer;
  }

  /** Of two bodies where they are, on any layers. @param {Body<User>} a @param {Body<User>} b */
  manifold(a, b) {
    return readManifold(this.#askOfPair(native().ov2_body_manifold, a, b));
  }

  /** Of two bodies where they are, on any layers. @param {Body<User>} a @param {Body<User>} b */
  sharedArea(a, b) {
    return readNumber(this.#askOfPair(native().ov2_body_shared_area, a, b));
  }

  /**
   * @param {(...addresses: number[]) => number} call @param {PushOptions} options
   * @returns {PushResult<User>}
   */
  #push(call, options) {
    const at = slot.answer;
    checkWithMessage(call(this.#world, writePushOptions(slot.a, options), at, slot.error));
    const unplaced = readArray(readUint32(at), readUint32(at + 4), 8, this.#readBody);
    return { unplaced, movedCount: readUint32(at + 8), settled: readBool(at + 12) };
  }

  /** Moves overlapping bodies a little apart, where they stay. @param {PushOptions} [options] */
  step(options = {}) {
    return this.#push(native().ov2_world_step, options);
  }

  /** Ends with no overlap, and the least movement that it finds. @param {PushOptions} [options] */
  solve(options = {}) {
    return this.#push(native().ov2_world_solve, options);
  }

  /** Moves each body towards the free place nearest its home. @param {PushOptions} [options] */
  follow(options = {}) {
    return this.#push(native().ov2_world_follow, options);
  }

  /** Gives back its memory. Any later call but this one throws. */
  dispose() {
    native().ov2_world_free(this.#address);
    this.#address = 0;
    for (const { outline } of this.#records.values()) outline?.release();
    for (const map of [this.#records, this.#bodies, this.#inContact]) map.clear();
  }
}
