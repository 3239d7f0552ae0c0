// The Push apart tab.
import { distance, point } from "./bindings/js/index.js";
import { counted } from "./viewer/dom.js";
import { clamp } from "./viewer/vectors.js";
import { readWord } from "./address.js";
import { arrowOf, byId, choices, inputById, plainKey, say } from "./controls.js";
import { CONTENTS, Crowd } from "./crowd.js";
import { Engine } from "./push_engine.js";
import { Meter } from "./push_meter.js";
import { drawCrowd, sizeHandleOf } from "./push_painter.js";
import { Settings, readSettings } from "./push_settings.js";
import { Stage } from "./stage.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Member } from "./crowd.js" */
/** @import { Mode, Reply } from "./push_worker.js" */
/** @import { Drag } from "./stage.js" */

/** @type {Record<Mode, string>} */
const MODES = {
  step: "Overlapping bodies move a little apart each frame, and stay where they end up.",
  solve: "A whole new layout in one call: after each edit, and each second of animation.",
  follow: "Each body glides to the free place nearest its dot, at times through others.",
};
const MODE_NAMES = /** @type {Mode[]} */ (Object.keys(MODES));
const COUNTS = ["5", "10", "20", "40", "60", "100", "200", "500", "1000", "2000", "5000", "10000"];
const [LEAST_HALF, MOST_HALF] = [6, 150];
const KEY_STEP = 10;
/** What choosing the nameplates sets, as a game would. */
const FOR_NAMEPLATES = { ride: "1", reach: "100" };

export class PushTab {
  /** @type {Mode} */
  #mode = "follow";
  /** @type {(typeof CONTENTS)[number]} */
  #contents = "labels";
  #playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @type {Member | undefined} */
  #chosen;
  /** Those of a reply that has yet to be drawn. @type {Reply["times"] | undefined} */
  #times;
  #ticking = false;
  #slider = inputById("count");
  #meter = new Meter();
  /** @type {Stage} */
  #stage = new Stage(byId("push-stage"), this);
  #engine;
  #settings;
  #showMode;
  #showContents;

  /** @param {() => void} save puts the scene in the address */
  constructor(save) {
    this.#showMode = choices("mode", MODE_NAMES, (mode) => {
      this.#mode = mode;
      this.#refresh();
      save();
    });
    this.#showContents = choices("contents", CONTENTS, (contents) => {
      this.#contents = contents;
      if (contents === "nameplates") {
        this.#mode = "follow";
        this.#settings.change(FOR_NAMEPLATES);
      }
      this.#restart();
      save();
    });
    this.#settings = new Settings(() => {
      this.#engine.configure(this.#settings.values);
      this.#refresh();
      save();
    });
    this.#slider.max = String(COUNTS.length - 1);
    this.#slider.valueAsNumber = COUNTS.indexOf(this.#stage.width < 600 ? "20" : "60");
    this.#slider.oninput = () => this.#restart();
    this.#slider.onchange = () => save();
    byId("pause").onclick = () => this.#togglePause();
    byId("add-label").onclick = () => this.#add(true);
    byId("add-shape").onclick = () => this.#add(false);
    byId("pin").onclick = () => this.#togglePin();
    byId("remove").onclick = () => this.#remove();
    this.#stage.canvas.onkeydown = (event) => this.#press(event);
    this.#engine = this.#start();
    this.#refresh();
  }

  get fields() {
    return {
      mode: this.#mode,
      contents: this.#contents,
      count: COUNTS[this.#slider.valueAsNumber],
      ...this.#settings.fields,
    };
  }

  /** @param {URLSearchParams} fields */
  load(fields) {
    const mode = readWord(fields.get("mode"), MODE_NAMES, "mode");
    const contents = readWord(fields.get("contents"), CONTENTS, "contents");
    const count = readWord(fields.get("count"), COUNTS, "count");
    this.#settings.change(readSettings(fields));
    [this.#mode, this.#contents] = [mode, contents];
    this.#slider.valueAsNumber = COUNTS.indexOf(count);
    this.#restart();
  }

  #start() {
    const aspect = clamp(this.#stage.width / this.#stage.height, 0.6, 2.5);
    const crowd = new Crowd(Number(this.fields.count), this.#contents, aspect);
    this.#stage.fit(crowd.bounds);
    this.#meter = new Meter();
    /** @param {Reply} reply */
    const onReply = ({ times }) => {
      this.#times = times;
      this.#stage.redraw();
    };
    return new Engine(crowd, this.#settings.values, onReply, (message) =>
      say("notice", `The worker failed: ${message}`),
    );
  }

  /** A new worker does not have to wait for the old one's last solve. */
  #restart() {
    this.#engine.stop();
    this.#engine = this.#start();
    this.#chosen = this.#times = undefined;
    this.#refresh();
  }

  /** Runs once a frame, until there is nothing to do. Any drawing starts it again. */
  #tick() {
    const engine = this.#engine;
    const hidden = byId("push").hidden;
    if (!hidden) engine.advance(this.#mode, this.#playing);
    const still = !this.#playing && !this.#times && engine.isAtRest(this.#mode);
    this.#report(still);
    this.#ticking = !hidden && !still;
    if (this.#ticking) requestAnimationFrame(() => this.#tick());
    else this.#meter.rest();
  }

  /** @param {boolean} still */
  #report(still) {
    const { reply } = this.#engine;
    const facts = [counted(reply?.pairs ?? 0, "overlapping pair")];
    if (reply?.unplaced.size) facts.push(`${counted(reply.unplaced.size)} with no room`);
    say("push-state", still ? "settled" : reply && this.#playing ? "moving" : "pushing");
    say("push-facts", reply ? facts.join(", ") : "making the first layout");
    if (!this.#chosen) return say("chosen", "Choose a body to pin, resize or remove it.");
    const { text, kind, half, at, pinned } = this.#chosen;
    const place = still || pinned ? `, at ${Math.round(at.x)}, ${Math.round(at.y)}` : "";
    say("chosen", `${text || kind}, ${2 * half.x} × ${2 * half.y}${place}`);
  }

  /** Brings the controls up to date. */
  #refresh() {
    this.#showMode(this.#mode);
    this.#showContents(this.#contents);
    say("mode-help", MODES[this.#mode]);
    say("pause", this.#playing ? "Pause" : "Play");
    const count = counted(this.#engine.crowd.members.length);
    say("count-shown", count);
    this.#slider.ariaValueText = count;
    say("pin", this.#chosen?.pinned ? "Unpin" : "Pin");
    for (const id of ["pin", "remove"]) inputById(id).disabled = !this.#chosen;
    this.#report(false);
    this.#stage.redraw();
  }

  #togglePause() {
    this.#playing = !this.#playing;
    this.#refresh();
  }

  /** @param {Member} member @param {Vec2} [to] */
  #change(member, to = member.at) {
    const { low, high } = this.#engine.crowd.bounds;
    this.#engine.crowd.put(member, {
      x: clamp(to.x, low.x, high.x),
      y: clamp(to.y, low.y, high.y),
    });
    this.#engine.touch(member);
    this.#chosen = member;
    this.#refresh();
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
    this.#change(this.#engine.crowd.add(isLabel, middle));
  }

  #togglePin() {
    if (!this.#chosen) return;
    this.#chosen.pinned = !this.#chosen.pinned;
    this.#change(this.#chosen);
  }

  #remove() {
    if (!this.#chosen || this.#engine.held) return;
    this.#engine.remove(this.#chosen);
    this.#chosen = undefined;
    this.#refresh();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [key, by, chosen] = [plainKey(event), arrowOf(event, KEY_STEP), this.#chosen];
    if (by && chosen) {
      const { at, half } = chosen;
      if (event.shiftKey) this.#resize(chosen, half, { x: by.x / 2, y: by.y / 2 });
      else this.#change(chosen, { x: at.x + by.x, y: at.y + by.y });
    } else if (key === "Enter") {
      const { members } = this.#engine.crowd;
      const place = chosen ? members.indexOf(chosen) : event.shiftKey ? 0 : -1;
      this.#chosen = members.at((place + (event.shiftKey ? -1 : 1)) % members.length);
      this.#refresh();
    } else if (key.toLowerCase() === "p") this.#togglePin();
    else if (key === "Delete" || key === "Backspace") this.#remove();
    else if (key === " ") this.#togglePause();
    else return;
    event.preventDefault();
  }

  /** @param {Vec2} at @param {number} reach */
  #pick(at, reach) {
    const { crowd } = this.#engine;
    const member = crowd.pick(at, reach);
    if (!this.#chosen) return { member, resizes: false };
    const gap = distance(point(sizeHandleOf(this.#chosen, this.#stage.scale)), point(at)).length;
    const resizes = gap <= reach && crowd.pick(at, 0) !== this.#chosen;
    return { member: resizes ? this.#chosen : member, resizes };
  }

  /** @param {Vec2} at @param {number} reach */
  offers(at, reach) {
    return Boolean(this.#pick(at, reach).member);
  }

  /** @param {Vec2} from @param {number} reach @returns {Drag | undefined} */
  grab(from, reach) {
    const { member, resizes } = this.#pick(from, reach);
    const engine = this.#engine;
    this.#chosen = engine.held = member;
    this.#refresh();
    if (!member) return undefined;
    const { at, half } = member;
    engine.touch(member);
    let moved = false;
    return {
      move: (to) => {
        if (engine !== this.#engine) return; // the scene has been replaced under the pointer
        const [x, y] = [to.x - from.x, to.y - from.y];
        moved = true;
        if (resizes) this.#resize(member, half, { x, y: -y });
        else this.#change(member, { x: at.x + x, y: at.y + y });
      },
      drop: () => {
        engine.held = undefined;
        if (moved) engine.crowd.put(member, member.at);
        engine.touch(member);
        this.#refresh();
      },
    };
  }

  draw() {
    const started = performance.now();
    const { crowd, settings } = this.#engine;
    const shown = { homes: this.#mode !== "step", walls: settings.hasWalls };
    drawCrowd(this.#stage, crowd, this.#chosen, shown);
    if (this.#times) this.#meter.record({ ...this.#times, drawing: performance.now() - started });
    this.#times = undefined;
    if (this.#ticking) return;
    this.#meter.rest();
    this.#tick();
  }
}
