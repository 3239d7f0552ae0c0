// The words about the chosen finding.
import { badge, counted, element } from "./dom.js";
/** @import { Finding, Pack, Part, Visibility } from "./data.js" */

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

/** @param {Pack} pack @param {Finding} finding */
export function detailsOf(pack, finding) {
  const parts = finding.parts.slice(0, MOST_PARTS).map((part) => itemOf(pack, part));
  const more = finding.parts.length - parts.length;
  if (more > 0) parts.push(element("li", {}, `and ${counted(more, "more part")}`));
  const remarks = [
    finding.cause,
    finding.reason,
    finding.acceptance && `${finding.severity} ${finding.acceptance}`,
  ];
  const remark = element("span", { class: "faint" }, remarks.filter(Boolean).join(", "));
  return [
    element(
      "div",
      {},
      element("h2", {}, `${finding.number}. ${finding.kind}`, badge(finding.grade), remark),
      element("p", {}, finding.measures),
      ...(finding.visibility ? [visibilityOf(finding.visibility)] : []),
      element("p", { class: "advice" }, finding.advice),
    ),
    element("ul", {}, ...parts),
  ];
}

/** What stands in their place while nothing is chosen. @param {Pack} pack */
export function legendOf(pack) {
  const entries = [
    ["error", "Error: covered twice, or contested"],
    ["warning", "Warning: the same, but unlikely to show"],
    ["note", "Note: stacked, buried or too small to see"],
    ["lit", "The faces of the chosen finding"],
    ["change", "Outlines those to move or delete"],
  ].map(([name, text]) => element("li", {}, element("i", { class: `swatch ${name}` }), text));
  const [heading, text] = pack.report.findings.length
    ? ["Choose a finding", "Click a row or a numbered pin, and the views go to it."]
    : ["Nothing to mend", "The checks that were run have no findings."];
  return [
    element("div", {}, element("h2", {}, heading), element("p", { class: "faint" }, text)),
    element("ul", {}, ...entries),
  ];
}
