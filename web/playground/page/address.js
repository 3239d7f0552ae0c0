// The scene in the address, after the #. docs/playground.md gives the format. People keep these
// links, so every version must always be read. Anyone can write one, so none is trusted.
import { KINDS, TEMPLATES } from "./figures.js";

/** @import { Figure } from "./figures.js" */

const MOST_CORNERS = 100;
export const FARTHEST = 1000;

/** @param {Record<string, string>} fields whose values need no escapes */
export function writeQuery(fields) {
  return Object.entries(fields)
    .map((field) => field.join("="))
    .join("&");
}

/** @param {string | null} text @param {number} least @param {number} most @param {string} name */
export function readNumber(text, least, most, name) {
  const number = /^-?\d+(\.\d+)?(e-?\d+)?$/.test(text ?? "") ? Number(text) : NaN;
  if (number >= least && number <= most) return number;
  throw new Error(`${name} must be a decimal from ${least} to ${most}`);
}

/**
 * @template {string} Word
 * @param {string | null} text @param {readonly Word[]} words @param {string} name
 */
export function readWord(text, words, name) {
  const word = words.find((one) => one === text);
  if (!word) throw new Error(`${name} must be one of ${words.join(", ")}`);
  return word;
}

/** @param {Figure} figure */
export function writeFigure({ kind, numbers }) {
  return [kind, ...numbers].join(",");
}

/**
 * Whether it is a valid shape is for the library to say.
 * @param {string | null} text @param {string} name @returns {Figure}
 */
export function readFigure(text, name) {
  const [word, ...parts] = (text ?? "").split(",");
  const kind = readWord(word, KINDS, `the kind of ${name}`);
  if (kind === "polygon") {
    if (parts.length % 2 || parts.length < 6 || parts.length > 2 * MOST_CORNERS) {
      throw new Error(`${name} needs an x and a y for 3 to ${MOST_CORNERS} corners`);
    }
  } else if (parts.length !== TEMPLATES[kind].length) {
    throw new Error(`${name} needs ${TEMPLATES[kind].length} numbers, and has ${parts.length}`);
  }
  const numbers = parts.map((part, i) =>
    readNumber(part, -FARTHEST, FARTHEST, `number ${i + 1} of ${name}`),
  );
  return { kind, numbers };
}
