// The bodies of the Push apart tab, and the animation that moves their homes.
import { LOCATIONS, batchLocate, circle } from "./bindings/js/index.js";
import { distanceTo, figureAbout } from "./figures.js";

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
 * @property {boolean} pinned
 * @property {boolean} overlaps
 * @property {boolean} unplaced
 */

export const CONTENTS = /** @type {const} */ (["labels", "mixed"]);
const SHAPES = /** @type {const} */ (["circle", "triangle", "polygon", "ellipse", "box"]);
const PLACES = `Lisbon Oslo Nairobi Lima Hanoi Quito Dublin Cairo Perth Kyoto Accra Bergen Havana
  Porto Tunis Seoul Riga Dakar Cusco Malmö Jaipur Austin Bogotá Naples Tbilisi Osaka Lagos Zürich
  Muscat Hobart Kraków Recife Denver Almaty Suva Ghent Manila Tromsø Rabat Busan Turin Kigali
  Sofia Leeds Davao Izmir Quebec Mendoza Tartu Pune Darwin Nantes Luanda Cebu Graz Tucson Aarhus
  Harare Sapporo Bilbao`.split(/\s+/);
const ORBIT = 42;
/** The area for each body, which leaves the bounds about a third full. */
const ROOM_EACH = 7000;

/**
 * From 0 to 1, evenly spread, and the same on every visit.
 * @param {number} id @param {number} salt
 */
function scatter(id, salt) {
  const mixed = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(salt, 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return (Math.imul(again ^ (again >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** The room for a word at its natural size. @param {string} text */
export function labelHalf(text) {
  return { x: Math.ceil(12 + 4.5 * text.length), y: 14 };
}

/** About (0, 0). @param {Member} member */
export function figureOf({ kind, half }) {
  return figureAbout(kind, { x: 0, y: 0 }, half);
}

export class Crowd {
  /** @type {Member[]} */
  members = [];
  seconds = 0;
  #nextId = 0;

  /** @param {number} count @param {(typeof CONTENTS)[number]} contents @param {number} aspect */
  constructor(count, contents, aspect) {
    const up = Math.sqrt((Math.max(count, 20) * ROOM_EACH) / aspect) / 2;
    const half = { x: up * aspect, y: up };
    this.bounds = { low: { x: -half.x, y: -half.y }, high: half };
    for (let id = 0; id < count; id++) {
      const x = (2 * scatter(id, 1) - 1) * (half.x - ORBIT - 30);
      const y = (2 * scatter(id, 2) - 1) * (half.y - ORBIT - 10);
      const member = this.add(contents === "labels" || id % 6 === 0, { x, y });
      member.hub = { x, y };
      member.at = this.homeOf(member);
    }
    Object.assign(this.members[0], { pinned: true, at: { x: 0, y: 0 } });
  }

  /** @param {boolean} isLabel @param {Vec2} at */
  add(isLabel, at) {
    const id = this.#nextId++;
    const text = isLabel ? PLACES[id % PLACES.length] : "";
    const kind = isLabel ? "box" : SHAPES[id % SHAPES.length];
    const x = isLabel ? labelHalf(text).x : Math.round(18 + 16 * scatter(id, 3));
    const y = isLabel
      ? labelHalf(text).y
      : kind === "circle"
        ? x
        : Math.round(x * (0.55 + 0.3 * scatter(id, 4)));
    const flags = { pinned: false, overlaps: false, unplaced: false };
    /** @type {Member} */
    const member = { id, kind, text, half: { x, y }, at, hub: at, ...flags };
    this.put(member, at);
    this.members.push(member);
    return member;
  }

  /** @param {Member} member @returns {Vec2} */
  #swingOf({ id }) {
    const angle = 2.4 * id + this.seconds * (0.35 + 0.4 * scatter(id, 5)) * (id % 2 ? 1 : -1);
    return { x: ORBIT * Math.cos(angle), y: ORBIT * Math.sin(angle) };
  }

  /** @param {Member} member @returns {Vec2} */
  homeOf(member) {
    if (member.pinned) return member.at;
    const swing = this.#swingOf(member);
    return { x: member.hub.x + swing.x, y: member.hub.y + swing.y };
  }

  /** Puts it somewhere, and its home too. @param {Member} member @param {Vec2} at */
  put(member, at) {
    const swing = this.#swingOf(member);
    Object.assign(member, { at, hub: { x: at.x - swing.x, y: at.y - swing.y } });
  }

  /**
   * The nearest within reach. It goes by what is on the screen, and not by the worker's world,
   * which may be a frame ahead or busy.
   * @param {Vec2} at @param {number} reach
   */
  pick(at, reach) {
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
      if (gap <= reach) [nearest, reach] = [member, gap];
    }
    return nearest;
  }
}
