// A Push apart scene as the fields of an address. Version 1 names a scene that the page makes.
// Version 2 adds what the user did to it, so that a page which cannot show that refuses the link.
import { readNumber, readWord, writeQuery } from "./address.js";
import { CONTENTS, LEAST_HALF, MOST_HALF, floorOf, kindOf } from "./crowd.js";
import { SETTINGS, readSettings, writeSettings } from "./push_settings.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Changes, Edit, Recipe } from "./crowd.js" */
/** @import { Words } from "./push_settings.js" */
/** @import { Mode } from "./push_worker.js" */

/** @typedef {{ mode: Mode, settings: Words, recipe: Recipe, changes?: Changes }} Scene */

/** @type {Mode[]} */
export const MODES = ["step", "solve", "follow"];
export const COUNTS = [5, 10, 20, 40, 60, 100, 200, 500, 1000, 2000, 5000, 10000];
export const [LEAST_ASPECT, MOST_ASPECT] = [0.6, 2.5];
/** Longer addresses are cut by mail, chat and servers that redirect. */
const LONGEST = 8000;
const MOST_EDITS = 1000;
const LAST_ID = 999999;
const LATEST_TIME = 1e9;
/** In halves of the floor. A nameplate's home swings up to about two of them from its hub. */
const FARTHEST = 4;
const OF_VERSION_2 = ["aspect", "time", "paused", "edits", "removed", "pushed"];
const FIELDS = ["v", "mode", "contents", "count", ...SETTINGS, ...OF_VERSION_2, "end"];

const TOO_MANY = "This scene has too many edits for a link. The address holds only its settings.";
const TOO_PUSHED =
  "The address holds your edits, but has no room for where the other bodies were pushed.";

/** @param {Changes | undefined} changes */
export function countEdits(changes) {
  return changes ? changes.edits.length + changes.removed.length : 0;
}

/**
 * The fullest link that fits, and words for what it leaves out.
 * @param {Scene} scene @param {boolean} paused
 */
export function writeLink({ mode, settings, recipe, changes }, paused) {
  const { contents, count, aspect } = recipe;
  const plain = { v: "1", mode, contents, count: String(count), ...writeSettings(settings) };
  if (!changes || !countEdits(changes)) return { fields: plain, caveat: "" };

  const edits = changes.edits.map(({ id, isLabel, at, half, pinned }) =>
    [id, isLabel ? "label" : "shape", at.x, at.y, 2 * half.x, 2 * half.y, Number(pinned)].join(),
  );
  /** @param {string} pushed @returns {Record<string, string>} */
  const withPushed = (pushed) => {
    const all = {
      ...plain,
      v: "2",
      aspect: String(aspect),
      time: String(changes.seconds),
      paused: paused ? "1" : "",
      edits: edits.join(";"),
      removed: changes.removed.join(";"),
      pushed,
      end: "1",
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  };
  // Solve starts from the homes, wherever the bodies are.
  const pushed = mode === "solve" ? [] : [...changes.pushed].map(([id, { x, y }]) => [id, x, y]);
  const links = [
    { fields: withPushed(pushed.join(";")), caveat: "" },
    { fields: withPushed(""), caveat: TOO_PUSHED },
  ];
  const fitting = links.find(({ fields }) => writeQuery(fields).length <= LONGEST);
  return fitting ?? { fields: plain, caveat: TOO_MANY };
}

/**
 * Throws if a field is bad.
 * @param {URLSearchParams} fields @param {number} aspect of the picture, which version 1 fills
 * @returns {Scene & { paused?: boolean }}
 */
export function readLink(fields, aspect) {
  const isEdited = readWord(fields.get("v"), ["1", "2"], "v") === "2";
  if (isEdited) checkNames(fields);
  const mode = readWord(fields.get("mode"), MODES, "mode");
  const contents = readWord(fields.get("contents"), CONTENTS, "contents");
  const count = Number(readWord(fields.get("count"), COUNTS.map(String), "count"));
  const scene = { mode, settings: readSettings(fields), recipe: { contents, count, aspect } };
  if (!isEdited) {
    const stray = OF_VERSION_2.find((name) => fields.has(name));
    if (stray) throw new Error(`${stray} needs v=2`);
    return scene;
  }
  scene.recipe.aspect = readNumber(fields.get("aspect"), LEAST_ASPECT, MOST_ASPECT, "aspect");
  const paused = readWord(fields.get("paused") ?? "0", ["0", "1"], "paused") === "1";
  return { ...scene, paused, changes: readChanges(fields, scene.recipe) };
}

/** A damaged link could pass for a smaller scene. @param {URLSearchParams} fields */
function checkNames(fields) {
  if (fields.get("end") !== "1") throw new Error("it is cut short, as it does not end in end=1");
  for (const name of fields.keys()) {
    if (!FIELDS.includes(name)) throw new Error(`"${name.slice(0, 20)}" is not a field`);
    if (fields.getAll(name).length > 1) throw new Error(`${name} is given twice`);
  }
}

/**
 * A list with an entry for each of some bodies, which begins with its id.
 * @template Entry
 * @param {URLSearchParams} fields @param {string} name @param {number} length of an entry
 * @param {(id: number) => boolean} exists
 * @param {(id: number, parts: string[], place: string) => Entry} read
 */
function readEntries(fields, name, length, exists, read) {
  /** @type {Map<number, Entry>} */
  const entries = new Map();
  for (const text of fields.get(name)?.split(";") ?? []) {
    const [place, parts] = [`entry ${entries.size + 1} of ${name}`, text.split(",")];
    if (parts.length !== length) {
      throw new Error(`${place} has ${parts.length} values, not ${length}`);
    }
    const id = /^\d+$/.test(parts[0]) ? Number(parts[0]) : NaN;
    if (!(id <= LAST_ID && exists(id))) throw new Error(`${place} names no body of the scene`);
    if (entries.has(id)) throw new Error(`${place} names body ${id} again`);
    entries.set(id, read(id, parts.slice(1), place));
  }
  return entries;
}

/** @param {string[]} parts @param {Vec2} floor @param {number} times @param {string} place */
function readVec2([x, y], floor, times, place) {
  const [across, up] = [floor.x, floor.y].map((half) => Math.ceil(times * half));
  return {
    x: readNumber(x, -across, across, `x in ${place}`),
    y: readNumber(y, -up, up, `y in ${place}`),
  };
}

/**
 * @param {number} id @param {string[]} parts @param {Vec2} floor @param {string} place
 * @returns {Edit}
 */
function readEdit(id, [form, x, y, width, height, pin], floor, place) {
  const isLabel = readWord(form, ["label", "shape"], `the form in ${place}`) === "label";
  const pinned = readWord(pin, ["0", "1"], `the pin in ${place}`) === "1";
  const half = {
    x: readNumber(width, 2 * LEAST_HALF, 2 * MOST_HALF, `the width in ${place}`) / 2,
    y: readNumber(height, 2 * LEAST_HALF, 2 * MOST_HALF, `the height in ${place}`) / 2,
  };
  if (kindOf(id, isLabel) === "circle" && half.x !== half.y) {
    throw new Error(`${place} is a circle, so its width and height must be equal`);
  }
  return { id, isLabel, at: readVec2([x, y], floor, FARTHEST, place), half, pinned };
}

/** @param {URLSearchParams} fields @param {Recipe} recipe @returns {Changes} */
function readChanges(fields, recipe) {
  const floor = floorOf(recipe);
  const seconds = readNumber(fields.get("time"), 0, LATEST_TIME, "time");
  const isMade = (/** @type {number} */ id) => id < recipe.count;
  const removed = readEntries(fields, "removed", 1, isMade, (id) => id);
  const isKept = (/** @type {number} */ id) => !removed.has(id);
  const edits = readEntries(fields, "edits", 7, isKept, (id, parts, place) =>
    readEdit(id, parts, floor, place),
  );
  if (edits.size > MOST_EDITS) throw new Error(`edits has over ${MOST_EDITS} entries`);
  const exists = (/** @type {number} */ id) => edits.has(id) || (isMade(id) && isKept(id));
  const pushed = readEntries(fields, "pushed", 3, exists, (_, parts, place) =>
    readVec2(parts, floor, 2 * FARTHEST, place),
  );
  return { seconds, edits: [...edits.values()], removed: [...removed.keys()], pushed };
}
