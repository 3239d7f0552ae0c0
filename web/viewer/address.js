// The model and the finding in the address, after the #.

/**
 * @typedef {object} Place
 * @property {string} [model] Its path. Without one, the overview or the only model.
 * @property {number} [finding] Its number.
 */

export class Address {
  /** @param {string} start What comes first, such as "audit". */
  constructor(start = "") {
    this.start = start;
  }

  /** Null if the address is about something else. @returns {?Place} */
  read() {
    if (!location.hash.slice(1).startsWith(this.start)) return null;
    const fields = new URLSearchParams(location.hash.slice(1 + this.start.length));
    return { model: fields.get("model") ?? undefined, finding: Number(fields.get("finding")) };
  }

  /** @param {Place} place */
  linkTo({ model, finding }) {
    const fields = new URLSearchParams();
    if (model !== undefined) fields.set("model", model);
    if (finding) fields.set("finding", String(finding));
    const query = String(fields).replaceAll("%2F", "/");
    return `#${this.start}${this.start && query ? "?" : ""}${query}`;
  }

  /** @param {Place} place @param {boolean} [isStep] One that the Back button undoes. */
  write(place, isStep = false) {
    if (!this.read()) return;
    try {
      history[isStep ? "pushState" : "replaceState"](null, "", this.linkTo(place));
    } catch {
      // A sandboxed frame, as in a notebook, has no address of its own.
    }
  }
}
