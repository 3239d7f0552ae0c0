// The bodies of the Push apart tab, and their homes.
import { LOCATIONS, batchLocate, circle } from "./bindings/js/index.js";
import { clamp } from "./viewer/vectors.js";
import { ORBIT, marchOf, orbitOf, panAt, scatter } from "./animation.js";
import { boundsOf, distanceTo, figureAbout, pointsIn } from "./figures.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Kind } from "./figures.js" */

/**
 * @typedef {object} Member
 * @property {number} id
 * @property {Kind} kind
 * @property {string} text empty unless it is a label
 * @property {Vec2} half its extent
 * @property {Vec2} at where the library last put it, or the user did
 * @property {Vec2} hub the middle of its home's orbit
 * @property {Vec2} camp where the recipe put it; (0, 0) if the user added it
 * @property {Vec2} [aside] how far from home it was when its scene was saved, until it is edited
 * @property {Vec2} [target] where the library is taking it, if that was asked
 * @property {boolean} pinned
 * @property {boolean} overlaps
 * @property {boolean} unplaced
 */

/** @typedef {{ contents: (typeof CONTENTS)[number], count: number, aspect: number }} Recipe */

/**
 * A body that the user added or changed. `at` is its place if it is pinned, and otherwise its hub.
 * @typedef {{ id: number, isLabel: boolean, at: Vec2, half: Vec2, pinned: boolean }} Edit
 */

/**
 * How a crowd differs from its recipe.
 * @typedef {object} Changes
 * @property {number} seconds of animation
 * @property {Edit[]} edits oldest first
 * @property {number[]} removed
 * @property {Map<number, Vec2>} pushed how far from home each is, if it is not there
 */

export const [LEAST_HALF, MOST_HALF] = [6, 150];
export const CONTENTS = /** @type {const} */ (["labels", "mixed", "nameplates"]);
// Stored links name these scenes, so their shapes, words, sizes and places may not change.
const SHAPES = /** @type {const} */ (["circle", "triangle", "polygon", "ellipse", "box"]);
const PLACES = `Lisbon Oslo Nairobi Lima Hanoi Quito Dublin Cairo Perth Kyoto Accra Bergen Havana
  Porto Tunis Seoul Riga Dakar Cusco Malmö Jaipur Austin Bogotá Naples Tbilisi Osaka Lagos Zürich
  Muscat Hobart Kraków Recife Denver Almaty Suva Ghent Manila Tromsø Rabat Busan Turin Kigali
  Sofia Leeds Davao Izmir Quebec Mendoza Tartu Pune Darwin Nantes Luanda Cebu Graz Tucson Aarhus
  Harare Sapporo Bilbao`.split(/\s+/);
const NAMES = `Ada Brom Cyra Dagny Eskil Fenna Garrick Hild Ivo Jorun Kestrel Lio Maren Njal Oda
  Piet Quill Runa Sten Tove Ulric Vanna Wren Xan Yrsa Zev Alda Bran Corvin Edda Finn`.split(/\s+/);
/** A nameplate's size against a label's, so that the units show between them. */
const PLATE_SCALE = 0.78;
/** The area for each body, which leaves the bounds about a third full. */
const ROOM_EACH = 7000;
/** Against 1 for the rest, so that a body stays where the user put it, and its neighbours yield. */
const [EDITED_WEIGHT, LATEST_WEIGHT] = [100, 10000];

/** The floor's half size. @param {Recipe} recipe */
export function floorOf({ count, aspect }) {
  const up = Math.sqrt((Math.max(count, 20) * ROOM_EACH) / aspect) / 2;
  return { x: up * aspect, y: up };
}

/** @param {number} id @param {boolean} isLabel */
export function kindOf(id, isLabel) {
  return isLabel ? "box" : SHAPES[id % SHAPES.length];
}

/** To a tenth, so that a short link holds the very numbers. @param {number} x @param {number} y */
function rounded(x, y) {
  return { x: Math.round(10 * x) / 10, y: Math.round(10 * y) / 10 };
}

/** The room for a word. @param {string} text @param {number} [scale] against its natural size */
export function labelHalf(text, scale = 1) {
  return { x: Math.ceil(scale * (12 + 4.5 * text.length)), y: Math.ceil(scale * 14) };
}

/** About (0, 0). @param {Member} member */
export function figureOf({ kind, half }) {
  return figureAbout(kind, { x: 0, y: 0 }, half);
}

export class Crowd {
  /** @type {Member[]} */
  members = [];
  seconds = 0;
  /** Those that the user added or changed, the latest last. @type {Set<Member>} */
  #edited = new Set();
  #nextId;

  /** @param {Recipe} recipe @param {Changes} [changes] */
  constructor(recipe, changes) {
    const [{ contents, count }, half] = [recipe, floorOf(recipe)];
    this.recipe = recipe;
    this.hasUnits = contents === "nameplates";
    this.bounds = { low: { x: -half.x, y: -half.y }, high: half };
    for (let id = 0; id < count; id++) {
      const x = (2 * scatter(id, 1) - 1) * (half.x - ORBIT - 30);
      const y = (2 * scatter(id, 2) - 1) * (half.y - ORBIT - 10);
      this.members.push(this.#make(id, contents !== "mixed" || id % 6 === 0, { x, y }));
    }
    this.#nextId = count;
    if (!this.hasUnits) Object.assign(this.members[0], { pinned: true, at: { x: 0, y: 0 } });
    if (changes) this.#apply(changes);
    for (const member of this.members.filter(({ pinned }) => !pinned)) {
      const [home, aside] = [this.homeOf(member), changes?.pushed.get(member.id)];
      member.at = aside ? { x: home.x + aside.x, y: home.y + aside.y } : home;
      member.aside = aside;
    }
  }

  /** @param {Changes} changes */
  #apply({ seconds, edits, removed }) {
    this.seconds = seconds;
    const byId = new Map(this.members.map((member) => [member.id, member]));
    for (const { id, isLabel, at, half, pinned } of edits) {
      const member = { ...this.#make(id, isLabel, byId.get(id)?.camp), at, hub: at, half, pinned };
      byId.set(id, member);
      this.#edited.add(member);
    }
    for (const id of removed) byId.delete(id);
    this.members = [...byId.values()].sort((a, b) => a.id - b.id);
  }

  /** @returns {Changes} */
  get changes() {
    const edits = [...this.#edited].map(({ id, text, at, hub, half, pinned }) => {
      return { id, isLabel: Boolean(text), at: pinned ? at : hub, half, pinned };
    });
    const gone = new Set(Array(this.recipe.count).keys());
    const pushed = new Map();
    for (const member of this.members) {
      const home = this.homeOf(member);
      const aside = rounded(member.at.x - home.x, member.at.y - home.y);
      if (aside.x || aside.y) pushed.set(member.id, aside);
      gone.delete(member.id);
    }
    return { seconds: this.seconds, edits, removed: [...gone], pushed };
  }

  /** By id, for those that weigh more than 1. */
  get weights() {
    const last = this.#edited.size - 1;
    return new Map(
      [...this.#edited].map(({ id }, i) => [id, i < last ? EDITED_WEIGHT : LATEST_WEIGHT]),
    );
  }

  /** What the bodies cover, or the floor if there are none. */
  get extent() {
    if (!this.members.length) return this.bounds;
    return boundsOf(
      this.members.flatMap(({ at, half }) =>
        [-1, 1].map((side) => ({ x: at.x + side * half.x, y: at.y + side * half.y })),
      ),
    );
  }

  /** How far the camera has slid the ground. */
  get pan() {
    return this.hasUnits ? panAt(this.seconds, this.bounds.high.x) : 0;
  }

  /** The corners of the wall, which fences off most of the left side. @returns {Vec2[]} */
  get fence() {
    const { x, y } = this.bounds.high;
    return pointsIn([-0.3 * x, -y, -0.5 * x, -0.3 * y, -0.5 * x, 0.3 * y, -0.3 * x, 0.6 * y]);
  }

  /** As in a game, a nameplate with no room is not drawn. @param {Member} member */
  hides(member) {
    return this.hasUnits && member.unplaced;
  }

  /** @param {number} id @param {boolean} isLabel @returns {Member} */
  #make(id, isLabel, camp = { x: 0, y: 0 }) {
    const words = this.hasUnits ? NAMES : PLACES;
    const text = isLabel ? words[id % words.length] : "";
    const kind = kindOf(id, isLabel);
    const label = labelHalf(text, this.hasUnits ? PLATE_SCALE : 1);
    const x = isLabel ? label.x : Math.round(18 + 16 * scatter(id, 3));
    const y = isLabel
      ? label.y
      : kind === "circle"
        ? x
        : Math.round(x * (0.55 + 0.3 * scatter(id, 4)));
    const flags = { pinned: false, overlaps: false, unplaced: false };
    return { id, kind, text, half: { x, y }, at: camp, hub: camp, camp, ...flags };
  }

  /** It is for `edit` to put it somewhere. @param {boolean} isLabel */
  add(isLabel) {
    const taken = new Set([...this.#edited].map(({ id }) => id));
    while (taken.has(this.#nextId)) this.#nextId++;
    const member = this.#make(this.#nextId++, isLabel);
    this.members.push(member);
    return member;
  }

  /** @param {Member} member */
  remove(member) {
    this.members.splice(this.members.indexOf(member), 1);
    this.#edited.delete(member);
  }

  /** @param {Member} member @returns {Vec2} */
  #swingOf({ id, camp }) {
    if (!this.hasUnits) return orbitOf(id, this.seconds);
    const { x, y } = marchOf(id, this.seconds, camp);
    return { x: x + this.pan, y };
  }

  /** @param {Member} member @returns {Vec2} */
  homeOf(member) {
    if (member.pinned) return member.at;
    const swing = this.#swingOf(member);
    return { x: member.hub.x + swing.x, y: member.hub.y + swing.y };
  }

  /** The user puts it on the floor, and its home too. @param {Member} member @param {Vec2} to */
  edit(member, to) {
    const [{ low, high }, swing] = [this.bounds, this.#swingOf(member)];
    member.at = rounded(clamp(to.x, low.x, high.x), clamp(to.y, low.y, high.y));
    member.hub = rounded(member.at.x - swing.x, member.at.y - swing.y);
    member.aside = undefined;
    this.#edited.delete(member);
    this.#edited.add(member);
  }

  /**
   * The nearest within reach. It goes by what is on the screen, and not by the worker's world,
   * which may be a frame ahead or busy.
   * @param {Vec2} at @param {number} reach @param {Member} [ignored]
   */
  nearest(at, reach, ignored) {
    const vertices = new Float64Array(2 * this.members.length);
    let widest = 0;
    this.members.forEach((member, i) => {
      vertices.set([member.at.x, member.at.y], 2 * i);
      widest = Math.max(widest, member.half.x + member.half.y);
    });
    const places = batchLocate(circle(at, widest + reach), { kind: "point", vertices });
    let nearest;
    for (const member of this.members.filter((_, i) => LOCATIONS[places[i]] !== "outside")) {
      const gap = distanceTo(figureOf(member), { x: at.x - member.at.x, y: at.y - member.at.y });
      if (gap > reach || member === ignored || this.hides(member)) continue;
      [nearest, reach] = [{ member, gap }, gap];
    }
    return nearest;
  }
}
