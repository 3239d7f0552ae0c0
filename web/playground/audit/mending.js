// The bar over a report that z-fights fail: it mends the model, and offers the files to save.
import { action } from "./cards.js";
import { counted, element } from "./viewer/dom.js";
import { isMendable, nameIn } from "./worker/names.js";
/** @import { Job, Mended, Outcome } from "./worker/worker.js" */

/** @param {string} title @param {string} [rest] */
function headline(title, rest = "") {
  return element("p", { class: "headline" }, element("b", {}, title), ` ${rest}`);
}

/** @param {number} count */
function whereToSave(count) {
  if (count === 0) return "Nothing was changed, so there is no copy to download.";
  if (count === 1)
    return "If the original uses other files, such as textures, save it beside that.";
  return `Save ${count === 2 ? "both" : "all the"} files beside the original, under these names.`;
}

export class MendBar {
  root = element("section", { class: "mending", "aria-live": "polite", hidden: "" });
  /** Ends the worker, or frees the files. */
  #release = () => {};
  #start;

  /** @param {(job: Job) => Worker} start */
  constructor(start) {
    this.#start = start;
  }

  close() {
    this.#release();
    this.#release = () => {};
    this.root.replaceChildren();
    this.root.hidden = true;
  }

  /** @param {string} state @param {HTMLElement[]} words @param {HTMLElement[]} controls */
  #show(state, words, controls) {
    const hadFocus = this.root.contains(document.activeElement);
    this.close();
    this.root.className = `mending ${state}`;
    this.root.append(
      element("div", { class: "words" }, ...words),
      element("div", { class: "controls" }, ...controls),
    );
    this.root.hidden = false;
    if (hadFocus) (controls[0] ?? words[1])?.focus({ preventScroll: true });
  }

  /** @param {Job} job That of the check. @param {Outcome} outcome */
  offer(job, outcome) {
    const { path, fights } = outcome;
    if (!fights) return;
    const title = `${counted(fights, "z-fight")} ${fights === 1 ? "fails" : "fail"} this model.`;
    if (isMendable(path)) {
      const how = "Mending makes a copy, with surfaces moved slightly or spare faces deleted.";
      const mend = action("Mend", "mend", () => this.#mend(job, outcome));
      this.#show("offered", [headline(title, how)], [mend]);
    } else {
      const instead =
        "Only glTF, GLB and OBJ can be mended. Export it as one of those and drop that, " +
        "or follow each finding's advice in the program that made it.";
      this.#show("refused", [headline(title, instead)], []);
    }
  }

  /** @param {Job} job @param {Outcome} outcome */
  #mend(job, outcome) {
    const cancel = action("Cancel", "cancel", () => this.offer(job, outcome));
    this.#show("working", [headline(`Mending ${nameIn(outcome.path)}…`)], [cancel]);
    const worker = this.#start({ ...job, path: outcome.path, task: "mend" });
    this.#release = () => worker.terminate();
    /** @param {string} why */
    const fail = (why) => {
      const again = action("Try again", "mend", () => this.#mend(job, outcome));
      this.#show("refused", [headline("Nothing was mended:", why)], [again]);
    };
    worker.onerror = () => fail("the mender did not load");
    worker.onmessage = (/** @type {MessageEvent<Outcome>} */ { data: { mended, error = "" } }) => {
      if (mended) this.#present(mended, outcome);
      else if (!error.endsWith("out of memory")) fail(error);
      else fail("out of memory. A page gets at most 4 GB; overlap2d fix has no such limit.");
    };
  }

  /** @param {Mended} mended @param {Outcome} outcome */
  #present({ report, passes, files }, { otherErrors }) {
    const [title, ...lines] = report.trimEnd().split("\n");
    const others = counted(otherErrors ?? 0, "other error");
    const notes = [
      otherErrors ? `Only z-fights are mended, and not its ${others}.` : "",
      whereToSave(files.length),
    ];
    const words = [
      headline(title),
      element(
        "div",
        { class: "lines", tabindex: "0" },
        ...lines.map((line) => element("p", {}, line.replace(/ {4,}/, "    "))),
      ),
      element("p", { class: "small" }, notes.join(" ").trim()),
    ];
    const links = files.map((file) =>
      element(
        "a",
        { href: URL.createObjectURL(file), download: file.name },
        `Download ${file.name}`,
      ),
    );
    this.#show(passes ? "whole" : "partial", words, links);
    this.#release = () => links.forEach(({ href }) => URL.revokeObjectURL(href));
  }
}
