// The bodies of the Push apart tab, and their homes.
import { LOCATIONS, batchLocate, circle } from "./bindings/js/index.js";
import { ORBIT, marchOf, orbitOf, panAt, scatter } from "./animation.js";
import { distanceTo, figureAbout, pointsIn } from "./figures.js";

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
 * @property {Vec2} camp where it was first put
 * @property {Vec2} [target] where the library is taking it, if that was asked
 * @property {boolean} pinned
 * @property {boolean} overlaps
 * @property {boolean} unplaced
 */

export const CONTENTS = /** @type {const} */ (["labels", "mixed", "nameplates"]);
// Stored links name this scene, so its shapes may not change.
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
  #nextId = 0;

  /** @param {number} count @param {(typeof CONTENTS)[number]} contents @param {number} aspect */
  constructor(count, contents, aspect) {
    this.hasUnits = contents === "nameplates";
    const up = Math.sqrt((Math.max(count, 20) * ROOM_EACH) / aspect) / 2;
    const half = { x: up * aspect, y: up };
    this.bounds = { low: { x: -half.x, y: -half.y }, high: half };
    for (let id = 0; id < count; id++) {
      const x = (2 * scatter(id, 1) - 1) * (half.x - ORBIT - 30);
      const y = (2 * scatter(id, 2) - 1) * (half.y - ORBIT - 10);
      const member = this.add(contents !== "mixed" || id % 6 === 0, { x, y });
      member.hub = { x, y };
      member.at = this.homeOf(member);
    }
    if (!this.hasUnits) Object.assign(this.members[0], { pinned: true, at: { x: 0, y: 0 } });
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

  /** @param {boolean} isLabel @param {Vec2} at */
  add(isLabel, at) {
    const id = this.#nextId++;
    const words = this.hasUnits ? NAMES : PLACES;
    const text = isLabel ? words[id % words.length] : "";
    const kind = isLabel ? "box" : SHAPES[id % SHAPES.length];
    const label = labelHalf(text, this.hasUnits ? PLATE_SCALE : 1);
    const x = isLabel ? label.x : Math.round(18 + 16 * scatter(id, 3));
    const y = isLabel
      ? label.y
      : kind === "circle"
        ? x
        : Math.round(x * (0.55 + 0.3 * scatter(id, 4)));
    const flags = { pinned: false, overlaps: false, unplaced: false };
    /** @type {Member} */
    const member = { id, kind, text, half: { x, y }, at, hub: at, camp: at, ...flags };
    this.put(member, at);
    this.members.push(member);
    return member;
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
      if (gap <= reach && !this.hides(member)) [nearest, reach] = [member, gap];
    }
    return nearest;
  }
}
