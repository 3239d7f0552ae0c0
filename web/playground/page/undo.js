// A tab's Undo and Redo: their buttons, their keys and the states that they go back to.
import { byId, inputById } from "./controls.js";

const MOST_STEPS = 50;

/** @template State */
export class Undo {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;
  #buttons;
  #read;
  #open;

  /** @param {string} tab @param {() => State} read @param {(state: State) => void} open */
  constructor(tab, read, open) {
    this.#read = read;
    this.#open = open;
    const [undo, redo] = (this.#buttons = [inputById(`${tab}-undo`), inputById(`${tab}-redo`)]);
    undo.onclick = () => this.#go(this.#past, this.#future);
    redo.onclick = () => this.#go(this.#future, this.#past);
    document.addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      if (byId(tab).hidden || event.altKey || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo).click();
    });
    this.#refresh();
  }

  get isEmpty() {
    return !this.#past.length && !this.#future.length;
  }

  /**
   * Call it before each change.
   * @param {unknown} gesture Changes in a row that give the same one are undone together.
   */
  mark(gesture = Symbol()) {
    if (gesture === this.#gesture) return;
    this.#gesture = gesture;
    this.#past = [...this.#past, this.#read()].slice(-MOST_STEPS);
    this.#future = [];
    this.#refresh();
  }

  /** @param {State[]} from @param {State[]} to */
  #go(from, to) {
    to.push(this.#read());
    this.#gesture = undefined;
    this.#open(/** @type {State} */ (from.pop()));
    this.#refresh();
  }

  #refresh() {
    this.#buttons[0].disabled = !this.#past.length;
    this.#buttons[1].disabled = !this.#future.length;
  }
}
