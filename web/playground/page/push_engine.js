// Keeps a crowd and the worker's world in step, with one request on its way at a time.
import { figureOf } from "./crowd.js";

/** @import { Crowd, Member } from "./crowd.js" */
/** @import { Settings } from "./push_settings.js" */
/** @import { Mode, Reply, Request } from "./push_worker.js" */

const GAP = 3;
/** In units a second. */
const TOP_SPEED = 420;
/** Slower frames slow the animation down, so that homes do not outrun their bodies. */
const LONGEST_TICK = 1 / 20;
/**
 * Follow's layout depends on its past. To get a saved one back, homes start under the bodies. Once
 * anything changes, they take this many frames to slide to their own places.
 */
const SLIDE_FRAMES = 20;

export class Engine {
  /** The one that the user is moving, which is pinned meanwhile. @type {Member | undefined} */
  held;
  /** The last reply. @type {Reply | undefined} */
  reply;
  /** Why the worker has stopped, if it has. */
  failure = "";
  #framesToSlide;
  /** Whether the scene is still as it was opened. */
  #isAsSaved = true;
  /** Those of the request on its way. @type {Member[] | undefined} */
  #asked;
  #askedAt = 0;
  /** @type {Mode | undefined} */
  #mode;
  /** Since the last request, by id; null if removed. @type {Map<number, Member | null>} */
  #edited;
  #worker = new Worker(new URL("push_worker.js", import.meta.url), { type: "module" });

  /**
   * @param {Crowd} crowd @param {Settings["values"]} settings
   * @param {(reply: Reply) => void} onReply @param {() => void} onFailure
   */
  constructor(crowd, settings, onReply, onFailure) {
    this.crowd = crowd;
    this.settings = settings;
    this.#edited = new Map(crowd.members.map((member) => [member.id, member]));
    this.#framesToSlide = crowd.members.some(({ aside }) => aside) ? SLIDE_FRAMES : 0;
    this.#worker.onerror = (event) => {
      this.failure = event.message || "its script could not be loaded";
      onFailure();
    };
    this.#worker.onmessage = ({ data }) => {
      this.#take(data);
      onReply(data);
    };
  }

  /** @param {Settings["values"]} settings */
  configure(settings) {
    this.settings = settings;
    this.#isAsSaved = false;
    this.#mode = undefined; // so that the last reply is not the last word
  }

  /** @param {Member} member that is new, or has changed */
  touch(member) {
    this.#edited.set(member.id, member);
    this.#isAsSaved = false;
  }

  /** @param {Member | undefined} member */
  hold(member) {
    for (const one of [this.held, member]) if (one) this.#edited.set(one.id, one);
    this.held = member;
  }

  /** @param {Member} member */
  remove(member) {
    this.crowd.remove(member);
    this.#edited.set(member.id, null);
    this.#isAsSaved = false;
  }

  /** Whether the last reply is the last word on the crowd as it is. @param {Mode} mode */
  isAtRest(mode) {
    const isBusy = this.#asked || this.#edited.size || (this.#framesToSlide && !this.#isAsSaved);
    return !isBusy && mode === this.#mode && Boolean(this.reply?.settled);
  }

  /**
   * Asks for the next frame, unless one is on its way or nothing would change. A solve makes a new
   * layout each time, so for that the animation moves only once a second.
   * @param {Mode} mode @param {boolean} playing
   */
  advance(mode, playing) {
    if (this.#asked) return;
    if (playing) this.#isAsSaved = false;
    const elapsed = (performance.now() - this.#askedAt) / 1000;
    const tick = mode === "solve" ? Number(elapsed >= 1) : Math.min(elapsed, LONGEST_TICK);
    if (this.isAtRest(mode) && !(playing && tick)) return;
    // In whole milliseconds, so that a short link holds the very time.
    if (playing && this.reply)
      this.crowd.seconds = Math.round(1000 * (this.crowd.seconds + tick)) / 1000;
    const maxStep = TOP_SPEED * Math.min(elapsed, LONGEST_TICK);
    this.#ask(mode, { ...this.settings.options, gap: GAP, bounds: this.crowd.bounds, maxStep });
  }

  /** @param {Mode} mode @param {Request["options"]} options */
  #ask(mode, options) {
    const members = (this.#asked = [...this.crowd.members]);
    const homes = new Float64Array(2 * members.length);
    if (mode !== "follow") this.#framesToSlide = 0;
    if (this.#framesToSlide && this.reply && !this.#isAsSaved) this.#framesToSlide--;
    const share = this.#framesToSlide / SLIDE_FRAMES;
    members.forEach((member, i) => {
      const { x, y } = member === this.held ? member.at : this.crowd.homeOf(member);
      const { aside } = member;
      homes[2 * i] = aside ? x + share * aside.x : x;
      homes[2 * i + 1] = aside ? y + share * aside.y : y;
    });
    /** @type {Request["edits"]} */
    const edits = new Map();
    for (const [id, member] of this.#edited) {
      const pinned = Boolean(member?.pinned) || member === this.held;
      edits.set(id, member && { figure: figureOf(member), pinned, position: member.at });
    }
    const ids = Uint32Array.from(members, ({ id }) => id);
    const { reach, hasWalls, showsTargets } = this.settings;
    const fence = hasWalls ? this.crowd.fence : undefined;
    const { hasUnits: hides, weights } = this.crowd;
    /** @type {Request} */
    const request = {
      mode,
      options,
      edits,
      ids,
      homes,
      weights,
      reach,
      fence,
      showsTargets,
      hides,
    };
    this.#worker.postMessage(request);
    this.#edited.clear();
    [this.#mode, this.#askedAt] = [mode, performance.now()];
  }

  /** @param {Reply} reply */
  #take(reply) {
    this.#asked?.forEach((member, i) => {
      member.overlaps = reply.overlapping.has(member.id);
      member.unplaced = reply.unplaced.has(member.id);
      member.target = reply.targets?.[i];
      if (this.#edited.has(member.id)) return; // the user has moved it since
      member.at = { x: reply.positions[2 * i], y: reply.positions[2 * i + 1] };
    });
    [this.#asked, this.reply] = [undefined, reply];
  }

  stop() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
