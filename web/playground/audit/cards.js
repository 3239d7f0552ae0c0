// What the tab shows in place of a report, or above one.
import { element } from "./viewer/dom.js";
/** @import { Outcome } from "./worker/worker.js" */

/** The library's message for a missing decoder, whose advice is for those who build the command. */
const LACKS = /this build lacks (\w+), .* build again$/;
const NEEDED_FOR = new Map([
  ["Assimp", "DAE"],
  ["Draco", "glTF compressed with Draco"],
  ["meshoptimizer", "glTF compressed with meshopt"],
]);

const MOST_NAMES = 5;

/** @param {string} text @param {string} kind @param {() => void} onclick */
export function action(text, kind, onclick) {
  const made = element("button", { type: "button", class: kind }, text);
  made.onclick = onclick;
  return made;
}

/** @param {string} kind @param {string} title @param {(Node | string)[]} rest */
function card(kind, title, ...rest) {
  const emblem = element("div", { class: "emblem" });
  return element("div", { class: `card ${kind}` }, emblem, element("h2", {}, title), ...rest);
}

/** @param {string} path @param {string} profile @param {boolean} strict */
function commandFor(path, profile, strict) {
  const operand = path.replace(/^-/, "./-");
  const quoted = /^[\w./-]+$/.test(operand) ? operand : `'${operand.replaceAll("'", "'\\''")}'`;
  const options = [
    ...(profile === "default" ? [] : [`--profile ${profile}`]),
    ...(strict ? ["--strict"] : []),
    "--html report.html",
  ];
  const unbroken = options.flatMap((option) => [" ", element("span", {}, option)]);
  return element("code", {}, `overlap2d check ${quoted}`, ...unbroken);
}

/** @param {HTMLElement[]} buttons */
export function welcomeCard(...buttons) {
  return card(
    "welcome",
    "Drop a model here",
    element("p", {}, "See where its UVs overlap and its surfaces z-fight."),
    element("div", { class: "actions" }, ...buttons),
    element(
      "p",
      { class: "small" },
      "GLB, glTF, FBX, OBJ, STL or PLY. Bring its .bin, .mtl and textures, or drop the whole folder.",
    ),
    element("p", { class: "small" }, element("b", {}, "Nothing leaves your browser.")),
  );
}

/** @param {string} what @param {HTMLElement} cancel */
export function busyCard(what, cancel) {
  return card("busy", `Checking ${what}`, cancel);
}

/** @param {string} title @param {string} why @param {HTMLElement[]} rest */
export function faultCard(title, why, ...rest) {
  const made = card("fault", title, element("p", { class: "why" }, why), ...rest);
  made.role = "alert";
  return made;
}

/** This build's own message would advise those who build the command. @param {string} error */
export function whyNotRead(error) {
  const lacked = NEEDED_FOR.get(LACKS.exec(error)?.[1] ?? "");
  return lacked && `This page cannot read ${lacked}. The command can`;
}

/** @param {Outcome} outcome @param {string} profile @param {boolean} strict */
export function notCheckedCard({ path, error = "" }, profile, strict) {
  const title = `${path} was not checked`;
  const lack = whyNotRead(error);
  const command = commandFor(path, profile, strict);
  if (lack) return faultCard(title, `${lack}:`, command);
  if (!error.endsWith("out of memory")) return faultCard(title, error);
  const advice = element("p", {}, "A page gets at most 4 GB. The command has no such limit:");
  return faultCard(title, error, advice, command);
}

/** @param {string[]} names */
function listOf(names) {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** What the check had to do without. @param {Outcome} outcome */
export function noticesOf({ path, packed, missing, wanted, skipped }) {
  const effect = packed ? ", and its materials can change the findings" : "";
  const others = skipped.filter((each) => each !== path);
  return [
    missing && `The model refers to ${missing}${effect}. Drop or choose that file too.`,
    wanted && `Its textures may show that some errors are harmless. Add ${listOf(wanted)}.`,
    others.length > 0 && `Skipped, as their formats are not read: ${listOf(others)}.`,
  ].flatMap((text) => (text ? [element("p", {}, text)] : []));
}
