// Finding and making the page's controls.
import { element } from "./viewer/dom.js";
import { pathData } from "./figures.js";

/** @import { Figure } from "./figures.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Leaves the same text alone, which a screen reader would say again.
 * @param {string} id @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** A small picture of figures. @param {Figure[]} figures @param {number} reach from (0, 0) */
export function icon(figures, reach) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", [-reach, -reach, 2 * reach, 2 * reach].join(" "));
  picture.setAttribute("aria-hidden", "true");
  for (const figure of figures) {
    const path = picture.appendChild(document.createElementNS(namespace, "path"));
    path.setAttribute("d", `${pathData(figure)}Z`);
    path.setAttribute("class", figure.kind);
  }
  return picture;
}

/**
 * Fills an element with radio buttons, and returns a function that shows a choice.
 * @template {string} Word
 * @param {string} id @param {readonly Word[]} words @param {(word: Word) => void} choose
 * @param {(word: Word) => Node | string} [face]
 */
export function choices(id, words, choose, face = (word) => word) {
  const inputs = words.map((word) => {
    const input = element("input", { type: "radio", name: id, value: word, "aria-label": word });
    input.onchange = () => choose(word);
    byId(id).append(element("label", { title: word }, input, face(word)));
    return input;
  });
  return (/** @type {Word} */ word) => void (inputs[words.indexOf(word)].checked = true);
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The browser's own shortcuts are left to it. @param {KeyboardEvent} event */
export function plainKey(event) {
  return event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
}

/**
 * The move that an arrow key asks for, with y up.
 * @param {KeyboardEvent} event @param {number} step
 */
export function arrowOf(event, step) {
  const way = ARROWS[plainKey(event)];
  return way && { x: way[0] * step, y: way[1] * step };
}
