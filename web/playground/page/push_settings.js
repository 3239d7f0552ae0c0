// The Push apart tab's controls for the world's options, and their fields in the address.
import { element } from "./viewer/dom.js";
import { readWord } from "./address.js";
import { inputById } from "./controls.js";

/** @import { PushOptions } from "./bindings/js/index.js" */

/** Each menu's words in the address. A + there would be read as a space. */
const MENUS = {
  axes: ["both", "x", "y", "right", "left", "up", "down"],
  reach: ["25", "50", "100", "200", "any"],
  effort: ["0.25", "0.5", "1", "2", "4", "any"],
};
const SWITCHES = ["0", "1"];

/** @type {Record<string, PushOptions["axes"]>} */
const AXES = { both: "both", x: "x", y: "y", right: "+x", left: "-x", up: "+y", down: "-y" };

/** What a link means by leaving a field out. Older links have none, so these must not change. */
const DEFAULTS = {
  axes: "both",
  reach: "any",
  effort: "1",
  ride: "0",
  order: "0",
  walls: "0",
  targets: "0",
};

/** @typedef {typeof DEFAULTS} Words */

export const SETTINGS = /** @type {(keyof Words)[]} */ (Object.keys(DEFAULTS));

/** @param {string} name @returns {string[]} */
function wordsOf(name) {
  return Reflect.get(MENUS, name) ?? SWITCHES;
}

/** @param {string} word */
function amountOf(word) {
  return word === "any" ? Infinity : Number(word);
}

/** Throws if a field is bad. @param {URLSearchParams} fields */
export function readSettings(fields) {
  const words = { ...DEFAULTS };
  for (const name of SETTINGS) {
    words[name] = readWord(fields.get(name) ?? DEFAULTS[name], wordsOf(name), name);
  }
  return words;
}

/** Those that a link needs. @param {Words} words @returns {Record<string, string>} */
export function writeSettings(words) {
  const changed = SETTINGS.filter((name) => words[name] !== DEFAULTS[name]);
  return Object.fromEntries(changed.map((name) => [name, words[name]]));
}

export class Settings {
  #words = { ...DEFAULTS };

  /** @param {(changes: Partial<Words>) => void} onChange asked for by the user */
  constructor(onChange) {
    for (const name of SETTINGS) {
      const input = inputById(`push-${name}`);
      const isMenu = name in MENUS;
      if (isMenu) input.append(...wordsOf(name).map((word) => element("option", {}, word)));
      input.onchange = () =>
        onChange({ [name]: isMenu ? input.value : SWITCHES[Number(input.checked)] });
    }
    this.change({});
  }

  /** @param {Partial<Words>} changes */
  change(changes) {
    const words = Object.assign(this.#words, changes);
    for (const name of SETTINGS) {
      const input = inputById(`push-${name}`);
      if (name in MENUS) input.value = words[name];
      else input.checked = words[name] === "1";
    }
    inputById("push-order").disabled = words.axes === "both";
  }

  get words() {
    return { ...this.#words };
  }

  get values() {
    const { axes, reach, effort, ride, order, walls, targets } = this.#words;
    return {
      options: {
        axes: AXES[axes],
        effort: amountOf(effort),
        ride: ride === "1",
        keepOrder: order === "1",
      },
      reach: amountOf(reach),
      hasWalls: walls === "1",
      showsTargets: targets === "1",
    };
  }
}
