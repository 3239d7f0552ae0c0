// Shows what frames cost, as means over half a second.
import { byId, say } from "./controls.js";

const PARTS = /** @type {const} */ (["pushing", "contacts", "updating", "drawing"]);
const WINDOW = 500;

/** @typedef {Record<(typeof PARTS)[number], number>} Times */

/** @param {number} milliseconds */
function written(milliseconds) {
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
}

export class Meter {
  /** @type {Times[]} */
  #frames = [];
  #since = performance.now();

  constructor() {
    say("frame-time", "…");
    for (const part of PARTS) say(`time-${part}`, "");
  }

  /** @param {Times} times of a frame that has just been drawn */
  record(times) {
    this.#frames.push(times);
    const elapsed = performance.now() - this.#since;
    if (elapsed < WINDOW) return;
    const rate = (1000 * this.#frames.length) / elapsed;
    this.#show(`${rate.toFixed(rate < 10 ? 1 : 0)} frames a second`);
  }

  /** No frames are being made, so time passes uncounted. */
  rest() {
    this.#show("at rest");
  }

  /** @param {string} rate */
  #show(rate) {
    const frames = this.#frames;
    [this.#frames, this.#since] = [[], performance.now()];
    say("frame-rate", rate);
    if (!frames.length) return;
    let total = 0;
    for (const part of PARTS) {
      const mean = frames.reduce((sum, times) => sum + times[part], 0) / frames.length;
      say(`time-${part}`, written(mean));
      byId(`share-${part}`).style.flexGrow = String(1000 * mean);
      total += mean;
    }
    say("frame-time", written(total));
  }
}
