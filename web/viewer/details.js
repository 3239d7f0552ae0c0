// The words about the chosen finding, or about the check while none is chosen.
import { badge, counted, element } from "./dom.js";
/** @import { Finding, Pack, Part, Visibility } from "./data.js" */
/** @import { Account } from "./workbench.js" */

const MOST_PARTS = 20;
const MOST_RANGES = 12;

/** Such as "faces 0–3, 7". @param {Uint32Array} faces Ascending. */
function faceRanges(faces) {
  const ranges = [];
  let at = 0;
  for (; at < faces.length && ranges.length < MOST_RANGES; at++) {
    const first = faces[at];
    while (faces[at + 1] === faces[at] + 1) at++;
    ranges.push(faces[at] > first ? `${first}–${faces[at]}` : first);
  }
  const rest = at < faces.length ? ` and ${counted(faces.length - at)} more` : "";
  return `${faces.length === 1 ? "face" : "faces"} ${ranges.join(", ")}${rest}`;
}

/** @param {Pack} pack @param {Part} part */
function itemOf(pack, { name, nodeName, meshName, material, faces, toChange }) {
  const all = pack.wholes(faces);
  const others = [
    nodeName && nodeName !== name && `, node ${nodeName}`,
    meshName && meshName !== name && `, mesh ${meshName}`,
    material && `, material ${material}`,
  ];
  const rest = `${others.filter(Boolean).join("")}: ${faceRanges(all)}`;
  const item = element("li", {}, element("b", {}, name), rest);
  if (toChange !== undefined) {
    const some = pack.wholes(toChange);
    const which = some.length < all.length ? faceRanges(some) : "this side";
    item.append(" · ", element("span", { class: "side" }, `change ${which}`));
  }
  return item;
}

/** @param {Visibility} visibility */
function visibilityOf({ text, rank, among }) {
  const title = "The area that can be seen, times how unlike the two surfaces look";
  const place = among > 1 ? `, rank ${counted(rank)} of ${counted(among)}` : "";
  return element("p", { class: "visibility", title }, `Visibility ${text}${place}`);
}

/** Its last line is a rule to copy. @param {string | undefined} advice */
function sharingOf(advice) {
  if (!advice) return [];
  const [words, rule] = advice.trim().split(/\n\s*/);
  return [element("p", { class: "advice" }, `${words} `, element("code", {}, rule))];
}

/** @param {[string, string][]} entries A class, and what its colour means. */
export function legendOf(entries) {
  const swatch = (/** @type {string} */ name) => element("i", { class: `swatch ${name}` });
  return element("ul", {}, ...entries.map(([name, text]) => element("li", {}, swatch(name), text)));
}

/** @param {Pack} pack @param {Finding} finding @returns {Account} */
export function accountOfFinding(pack, finding) {
  const parts = finding.parts.slice(0, MOST_PARTS).map((part) => itemOf(pack, part));
  const more = finding.parts.length - parts.length;
  if (more > 0) parts.push(element("li", {}, `and ${counted(more, "more part")}`));
  const remarks = [
    finding.cause,
    finding.reason,
    finding.acceptance && `${finding.severity} ${finding.acceptance}`,
  ];
  const remark = element("span", { class: "faint" }, remarks.filter(Boolean).join(", "));
  const isOwn = (/** @type {{finding: number, overlaps: boolean}} */ mark) =>
    mark.overlaps && finding.grade === "error" && pack.report.findings[mark.finding] === finding;
  const layout = pack.report.layouts.find(({ sharing, marks }) => sharing && marks.some(isOwn));
  const facts = element(
    "div",
    {},
    element("p", {}, finding.measures),
    element("p", { class: "advice" }, finding.advice),
    ...sharingOf(layout?.sharing),
    ...(finding.visibility ? [visibilityOf(finding.visibility)] : []),
  );
  return {
    heading: element("h2", {}, `${finding.number}. ${finding.kind}`, badge(finding.grade), remark),
    words: [facts, element("ul", {}, ...parts)],
  };
}

/** @type {Record<string, string>} */
const PURPOSES = {
  default: "overlapping UVs and z-fights fail the model",
  bake: "UV set 0 must be fit for baking, so stacked islands fail too",
  lightmap: "the lightmap UVs must be apart, padded and in the unit square",
  render: "z-fights fail, but UV faults only where something is baked",
};

/** What was checked, what was not, and what the colours mean. @param {Pack} pack @returns {Account} */
export function accountOfCheck(pack) {
  const { findings, profile, remarks, layouts, images } = pack.report;
  const lines = [`Profile ${profile}: ${PURPOSES[profile]}.`, ...remarks.split("\n")];
  const unread = images.filter((image) => Object.keys(image).length === 1).length;
  if (unread > 0) {
    const causes = "missing, outside the folders that may be read, or not PNG, JPEG, BMP or TGA";
    lines.push(`Drawn without ${counted(unread, "texture")}: ${causes}.`);
  }
  const said = lines.filter((line) => line.trim()).map((line) => element("p", {}, line.trim()));
  const sharing = sharingOf(layouts.find((layout) => layout.sharing)?.sharing);
  const legend = legendOf([
    ["error", "Error: covered twice, or contested"],
    ["warning", "Warning: the same, but unlikely to show"],
    ["note", "Note: stacked, buried or too small to see"],
    ["lit", "The faces of the chosen finding"],
    ["change", "Outlines those to move or delete"],
  ]);
  return {
    heading: element("h2", {}, findings.length ? "Choose a row or a pin" : "Nothing to mend"),
    words: [element("div", { class: "remarks" }, ...said, ...sharing), legend],
  };
}
