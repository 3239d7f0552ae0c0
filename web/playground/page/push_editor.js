// What the pointer, the keys and the buttons do to the bodies.
import { clamp } from "./viewer/vectors.js";
import { arrowOf, byId, plainKey } from "./controls.js";
import { LEAST_HALF, MOST_HALF } from "./crowd.js";
import { drawChoice, seatFor, takesPress } from "./push_handle.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Member } from "./crowd.js" */
/** @import { Engine } from "./push_engine.js" */
/** @import { Seat } from "./push_handle.js" */
/** @import { Drag, Stage } from "./stage.js" */

/**
 * @typedef {object} Owner
 * @property {() => Engine} engine
 * @property {(gesture?: unknown) => void} mark comes before a change, for Undo
 * @property {() => void} refresh comes after it
 * @property {() => void} commit comes after the last of a gesture
 */

const KEY_STEP = 10;

export class Editor {
  /** @type {Member | undefined} */
  chosen;
  /** Of its handle. @type {Seat | undefined} */
  #seat;
  #isDragging = false;
  #stage;
  #owner;

  /** @param {Stage} stage @param {Owner} owner */
  constructor(stage, owner) {
    this.#stage = stage;
    this.#owner = owner;
    byId("add-label").onclick = () => this.#add(true);
    byId("add-shape").onclick = () => this.#add(false);
    byId("pin").onclick = () => this.#togglePin();
    byId("remove").onclick = () => this.#remove();
    stage.canvas.onkeydown = (event) => this.#press(event);
    stage.canvas.onkeyup = (event) => arrowOf(event, 1) && this.#letGoOfKey();
    stage.canvas.onblur = () => this.#letGoOfKey();
  }

  get #engine() {
    return this.#owner.engine();
  }

  /** @param {Member | undefined} member */
  #choose(member) {
    if (member !== this.chosen) this.#seat = undefined;
    this.chosen = member;
    this.#owner.refresh();
  }

  /** @param {Member} member @param {Vec2} [to] */
  #change(member, to = member.at) {
    this.#engine.crowd.edit(member, to);
    this.#engine.touch(member);
    this.#choose(member);
  }

  /** @param {Member} member @param {Vec2} half its old extent @param {Vec2} by */
  #resize(member, half, by) {
    const most = Math.abs(by.x) > Math.abs(by.y) ? by.x : by.y;
    /** @param {"x" | "y"} axis */
    const grown = (axis) => half[axis] + (member.kind === "circle" ? most : by[axis]);
    const [x, y] = [grown("x"), grown("y")].map((size) => clamp(size, LEAST_HALF, MOST_HALF));
    member.half = { x: Math.round(x), y: Math.round(y) };
    this.#change(member);
  }

  /** @param {boolean} isLabel */
  #add(isLabel) {
    const middle = this.#stage.toScene({ x: this.#stage.width / 2, y: this.#stage.height / 2 });
    this.#owner.mark();
    this.#change(this.#engine.crowd.add(isLabel), middle);
    this.#owner.commit();
  }

  #togglePin() {
    if (!this.chosen) return;
    this.#owner.mark();
    this.chosen.pinned = !this.chosen.pinned;
    this.#change(this.chosen);
    this.#owner.commit();
  }

  #remove() {
    if (!this.chosen || this.#engine.held) return;
    this.#owner.mark();
    this.#engine.remove(this.chosen);
    this.#choose(undefined);
    this.#owner.commit();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [key, by, { chosen }] = [plainKey(event), arrowOf(event, KEY_STEP), this];
    if (this.#isDragging) return;
    if (by && chosen) {
      const { at, half } = chosen;
      this.#owner.mark(`${event.shiftKey ? "resize" : "move"} ${chosen.id}`);
      this.#engine.hold(chosen);
      if (event.shiftKey) this.#resize(chosen, half, { x: by.x / 2, y: by.y / 2 });
      else this.#change(chosen, { x: at.x + by.x, y: at.y + by.y });
    } else if (key === "Enter") {
      const { members } = this.#engine.crowd;
      const place = chosen ? members.indexOf(chosen) : event.shiftKey ? 0 : -1;
      this.#choose(members.at((place + (event.shiftKey ? -1 : 1)) % members.length));
    } else if (key.toLowerCase() === "p") this.#togglePin();
    else if (key === "Delete" || key === "Backspace") this.#remove();
    else if (key === " ") byId("pause").click();
    else return;
    event.preventDefault();
  }

  #letGoOfKey() {
    if (this.#engine.held && !this.#isDragging) this.#letGo(true);
  }

  /** @param {boolean} moved */
  #letGo(moved) {
    const { held, crowd } = this.#engine;
    // The animation has gone on meanwhile, and its home must be here now.
    if (held && moved) crowd.edit(held, held.at);
    this.#engine.hold(undefined);
    this.#owner.refresh();
    if (moved) this.#owner.commit();
  }

  draw() {
    if (!this.chosen) return;
    if (!this.#isDragging)
      this.#seat = seatFor(this.#engine.crowd, this.chosen, this.#seat, this.#stage.scale);
    drawChoice(this.#stage, this.chosen, this.#seat);
  }

  /** A body, and its handle's seat if that was hit. @param {Vec2} at @param {number} reach */
  #pick(at, reach) {
    const [{ chosen }, seat] = [this, this.#seat];
    const body = this.#engine.crowd.nearest(at, reach) ?? { member: undefined, gap: reach };
    const onHandle = chosen && seat && takesPress(chosen, seat, this.#stage.scale, at, body);
    return onHandle ? { member: chosen, seat } : { member: body.member };
  }

  /** @param {Vec2} at @param {number} reach */
  offers(at, reach) {
    return Boolean(this.#pick(at, reach).member);
  }

  /** @param {Vec2} from @param {number} reach @returns {Drag | undefined} */
  grab(from, reach) {
    const { member, seat } = this.#pick(from, reach);
    this.#letGoOfKey();
    this.#choose(member);
    if (!member) return undefined;
    const [engine, { at, half }, gesture] = [this.#engine, member, Symbol()];
    let moved = false;
    engine.hold(member);
    this.#isDragging = true;
    return {
      move: (to) => {
        if (engine !== this.#engine) return; // the scene has been replaced under the pointer
        const [x, y] = [to.x - from.x, to.y - from.y];
        this.#owner.mark(gesture);
        moved = true;
        if (seat) this.#resize(member, half, { x: x * seat.x, y: y * seat.y });
        else this.#change(member, { x: at.x + x, y: at.y + y });
      },
      drop: () => {
        this.#isDragging = false;
        this.#letGo(moved);
      },
    };
  }
}
