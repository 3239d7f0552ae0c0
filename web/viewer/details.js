// The words about the chosen finding.
import { badge, counted, element } from "./dom.js";
/** @import { Finding, Pack } from "./data.js" */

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

/** @param {Pack} pack @param {Finding} finding */
export function detailsOf(pack, finding) {
  const parts = finding.parts.slice(0, MOST_PARTS).map(({ name, material, faces }) => {
    const rest = `${material ? `, material ${material}` : ""}: ${faceRanges(pack.wholes(faces))}`;
    return element("li", {}, element("b", {}, name), rest);
  });
  const more = finding.parts.length - parts.length;
  if (more > 0) parts.push(element("li", {}, `and ${counted(more, "more part")}`));
  const remarks = [
    finding.grade === "accepted" && `${finding.severity} in the baseline`,
    finding.reason,
  ];
  const remark = element("span", { class: "faint" }, remarks.filter(Boolean).join(", "));
  return [
    element(
      "div",
      {},
      element("h2", {}, `${finding.number}. ${finding.kind}`, badge(finding.grade), remark),
      element("p", {}, finding.measures),
      element("p", { class: "advice" }, finding.advice),
    ),
    element("ul", {}, ...parts),
  ];
}

/** What stands in their place while nothing is chosen. @param {Pack} pack */
export function legendOf(pack) {
  const entries = [
    ["error", "Error: covered twice, or contested"],
    ["warning", "Warning: covered twice"],
    ["note", "Note: stacked, buried or too small to see"],
    ["lit", "The faces of the chosen finding"],
  ].map(([name, text]) => element("li", {}, element("i", { class: `swatch ${name}` }), text));
  const [heading, text] = pack.report.findings.length
    ? ["Choose a finding", "Click a row or a numbered pin, and the views go to it."]
    : ["Nothing to mend", "The checks that were run have no findings."];
  return [
    element("div", {}, element("h2", {}, heading), element("p", { class: "faint" }, text)),
    element("ul", {}, ...entries),
  ];
}
